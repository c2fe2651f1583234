inspeqt_add_test(generator
    SOURCES headers/qobject.h functiontest.cpp headertest.cpp specifiertest.cpp tooltest.cpp
    LIBRARIES Inspeqt::Qt
    REFLECT headers/accessors.h headers/bases.h headers/conditions.h headers/functions.h
        headers/qobject.h headers/syntax.h)
inspeqt_use_core_internals(tst_generator)
set_source_files_properties(tooltest.cpp PROPERTIES
    COMPILE_DEFINITIONS IQ_GENERATOR_PATH="$<TARGET_FILE:inspeqt-gen>")
