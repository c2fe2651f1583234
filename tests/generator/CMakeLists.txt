inspeqt_add_test(generator
    SOURCES headers/qobject.h functiontest.cpp headertest.cpp specifiertest.cpp tooltest.cpp
    LIBRARIES Inspeqt::Qt
    REFLECT headers/accessors.h headers/bases.h headers/conditions.h headers/functions.h
        headers/qobject.h headers/syntax.h)
inspeqt_use_core_internals(tst_generator)
set_source_files_properties(tooltest.cpp PROPERTIES
    COMPILE_DEFINITIONS IQ_GENERATOR_PATH="$<TARGET_FILE:inspeqt-gen>")

if(INSPEQT_INSTALL)
    add_test(NAME package COMMAND "${CMAKE_COMMAND}"
        "-DBUILD=${PROJECT_BINARY_DIR}"
        "-DCONFIG=$<CONFIG>"
        "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/package test"
        "-DGENERATOR=${CMAKE_GENERATOR}"
        "-DCOMPILER=${CMAKE_CXX_COMPILER}"
        "-DFLAGS=${CMAKE_CXX_FLAGS}"
        "-DQT_DIR=${Qt6_DIR}"
        "-DSHARED=${BUILD_SHARED_LIBS}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/packagetest.cmake")
endif()
