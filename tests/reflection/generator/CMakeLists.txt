inspeqt_add_test(generator
    FOLDERS .
    EXCEPT ancestortest.cpp unseentest.cpp
    SOURCES headers/qobject.h
    LIBRARIES Inspeqt::Qt
    REFLECT headers/accessors.h headers/bases.h headers/conditions.h headers/functions.h
        headers/heads.h headers/heroes.h headers/ancestors.h headers/qobject.h headers/syntax.h)
inspeqt_use_core_internals(tst_generator)
set_source_files_properties(tooltest.cpp unseentest.cpp PROPERTIES
    COMPILE_DEFINITIONS IQ_GENERATOR_PATH="$<TARGET_FILE:inspeqt-gen>")

if(NOT MSVC)
    target_sources(tst_generator PRIVATE ancestortest.cpp unseentest.cpp)
    set_property(SOURCE unseentest.cpp APPEND PROPERTY COMPILE_DEFINITIONS
        IQ_COMPILER_PATH="${CMAKE_CXX_COMPILER}"
        IQ_INCLUDE_PATH="${Inspeqt_SOURCE_DIR}/reflection/include")
endif()
