set(left_out "")
find_package(rapidcheck CONFIG QUIET)
if(NOT TARGET rapidcheck)
    message(STATUS "RapidCheck was not found, so the property tests are not built")
    list(APPEND left_out propertytest.cpp randomedits.cpp tablepropertytest.cpp)
endif()
if(NOT BUILD_SHARED_LIBS)
    list(APPEND left_out moduletest.cpp)
endif()
set(types effects.h fixtures.h layers.h owners.h uncopyable.h workshop.h)
list(TRANSFORM types PREPEND "${shared_types}/")
inspeqt_add_test(core PCH core
    FOLDERS types values expression numbers edit edit/undo edit/drafts builders random
    EXCEPT ${left_out}
    SOURCES ../fuzz/promises.cpp ../fuzz/targets.cpp
    LIBRARIES Inspeqt::Formats
    REFLECT ${types} edit/drafts/canvases.h random/boards.h types/plugin/sensor.h)
inspeqt_use_core_internals(tst_core)
target_compile_definitions(tst_core PRIVATE
    IQ_FUZZ_INPUTS="${Inspeqt_SOURCE_DIR}/tests/fuzz/inputs"
    IQ_GENERATOR="$<TARGET_FILE:Inspeqt::Generator>")

if(BUILD_SHARED_LIBS)
    foreach(version FIRST SECOND)
        string(TOLOWER ${version}_plugin plugin)
        add_library(${plugin} MODULE types/plugin/lidar.h)
        inspeqt_configure_target(${plugin})
        target_compile_definitions(${plugin} PRIVATE IQ_${version}_VERSION)
        target_link_libraries(${plugin} PRIVATE Inspeqt::Reflection)
        inspeqt_reflect(${plugin} HEADERS types/plugin/lidar.h)
        add_dependencies(tst_core ${plugin})
        target_compile_definitions(tst_core PRIVATE IQ_${version}_PLUGIN="$<TARGET_FILE:${plugin}>")
    endforeach()
endif()

if(TARGET rapidcheck)
    target_link_libraries(tst_core PRIVATE rapidcheck)
endif()

add_subdirectory(script)
add_subdirectory(generator)
add_subdirectory(qt)
add_subdirectory(formats)
add_subdirectory(dynamic)
