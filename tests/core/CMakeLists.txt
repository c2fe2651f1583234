inspeqt_add_test(core
    LIBRARIES Inspeqt::Formats
    REFLECT effects.h fixtures.h layers.h owners.h plugin/sensor.h uncopyable.h workshop.h
    SOURCES
    builtdefaulttest.cpp
    conditiontest.cpp
    containerkindstest.cpp
    containertest.cpp
    draftmergetest.cpp
    edittest.cpp
    fuzzinputtest.cpp
    identitytest.cpp
    instancedstructtest.cpp
    lifetimetest.cpp
    numberfieldtest.cpp
    ownertest.cpp
    pointertest.cpp
    ruletest.cpp
    runtimetypetest.cpp
    savedkindstest.cpp
    selectiontest.cpp
    targettest.cpp
    threadtest.cpp
    typetest.cpp
    undotest.cpp
    valuetexttest.cpp
    wrapperkindstest.cpp
    wrappertest.cpp
    ../fuzz/promises.cpp
    ../fuzz/targets.cpp
)
inspeqt_use_core_internals(tst_core)
target_compile_definitions(tst_core PRIVATE
    IQ_FUZZ_INPUTS="${Inspeqt_SOURCE_DIR}/tests/fuzz/inputs"
    IQ_GENERATOR="$<TARGET_FILE:Inspeqt::Generator>")

if(BUILD_SHARED_LIBS)
    target_sources(tst_core PRIVATE moduletest.cpp)
    foreach(version FIRST SECOND)
        string(TOLOWER ${version}_plugin plugin)
        add_library(${plugin} MODULE plugin/lidar.h)
        inspeqt_configure_target(${plugin})
        target_compile_definitions(${plugin} PRIVATE IQ_${version}_VERSION)
        target_link_libraries(${plugin} PRIVATE Inspeqt::Reflection)
        inspeqt_reflect(${plugin} HEADERS plugin/lidar.h)
        add_dependencies(tst_core ${plugin})
        target_compile_definitions(tst_core PRIVATE IQ_${version}_PLUGIN="$<TARGET_FILE:${plugin}>")
    endforeach()
endif()

find_package(rapidcheck CONFIG QUIET)
if(TARGET rapidcheck)
    target_sources(tst_core PRIVATE propertytest.cpp randomedits.cpp tablepropertytest.cpp)
    target_link_libraries(tst_core PRIVATE rapidcheck)
else()
    message(STATUS "RapidCheck was not found, so the property tests are not built")
endif()
