set(need_rapidcheck propertytest.cpp randomedits.cpp tablepropertytest.cpp)
set(types effects.h fixtures.h layers.h owners.h uncopyable.h workshop.h)
list(TRANSFORM types PREPEND "${shared_types}/")
inspeqt_add_test(core
    FOLDERS types values expression numbers edit edit/undo edit/drafts builders random
    EXCEPT moduletest.cpp ${need_rapidcheck}
    SOURCES ../fuzz/promises.cpp ../fuzz/targets.cpp
    LIBRARIES Inspeqt::Formats
    REFLECT ${types} edit/drafts/canvases.h random/boards.h types/plugin/sensor.h)
inspeqt_use_core_internals(tst_core)
target_compile_definitions(tst_core PRIVATE
    IQ_FUZZ_INPUTS="${Inspeqt_SOURCE_DIR}/tests/fuzz/inputs"
    IQ_GENERATOR="$<TARGET_FILE:Inspeqt::Generator>")

if(BUILD_SHARED_LIBS)
    target_sources(tst_core PRIVATE types/moduletest.cpp)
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

find_package(rapidcheck CONFIG QUIET)
if(TARGET rapidcheck)
    list(TRANSFORM need_rapidcheck PREPEND random/)
    target_sources(tst_core PRIVATE ${need_rapidcheck})
    target_link_libraries(tst_core PRIVATE rapidcheck)
else()
    message(STATUS "RapidCheck was not found, so the property tests are not built")
endif()

add_subdirectory(script)
add_subdirectory(generator)
add_subdirectory(qt)
add_subdirectory(formats)
