add_test(NAME package COMMAND "${CMAKE_COMMAND}"
    "-DBUILD=${PROJECT_BINARY_DIR}"
    "-DCONFIG=$<CONFIG>"
    "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/package test"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/packagetest.cmake")
# It is the longest, so it starts first.
set_tests_properties(package PROPERTIES COST 1000 TIMEOUT 3600)

# What would clash in a static link is found with no static build.
find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
    set(check Python3::Interpreter "${Inspeqt_SOURCE_DIR}/scripts/unique-names.py")
    add_test(NAME names COMMAND ${check} reflection widgets src
        WORKING_DIRECTORY "${Inspeqt_SOURCE_DIR}")
    add_test(NAME names-clash COMMAND ${check} clashes WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(names-clash PROPERTIES PASS_REGULAR_EXPRESSION
        "^a::b::Box is[^\n]*\na::b::Kind is[^\n]*\na::b::Place is[^\n]*\na::b::count is[^\n]*\na::b::twice\\(int\\) is[^\n]*\nwidth is file-local[^\n]*\nhalf of clashes/three.cpp hides[^\n]*\n$")

    add_test(NAME layer-faults COMMAND Python3::Interpreter -B "${Inspeqt_SOURCE_DIR}/scripts/layers.py"
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/layers")
    string(JOIN "[^\n]*\n" faults "^[^\n]*low.h: includes types/middle.h" "[^\n]*low.h: declares High"
        "[^\n]*row.h: includes edit/high.h" "[^\n]*row.h: includes QLineEdit" "[^\n]*row.h: looks up" "$")
    set_tests_properties(layer-faults PROPERTIES PASS_REGULAR_EXPRESSION "${faults}")
endif()

# On Windows, the object files of a DLL expect to import from the others.
if(NOT WIN32)
    inspeqt_add_test(static PCH none SOURCES statictest.cpp LIBRARIES "${INSPEQT_PCRE2_LIBRARY}")
    foreach(library Reflection Formats Qt Widgets)
        target_sources(tst_static PRIVATE $<TARGET_OBJECTS:Inspeqt${library}>)
        target_include_directories(tst_static PRIVATE
            $<TARGET_PROPERTY:Inspeqt${library},INTERFACE_INCLUDE_DIRECTORIES>)
    endforeach()
endif()
