inspeqt_add_test(widgets
    SOURCES
        fixture.cpp
        appearancetest.cpp
        buttontest.cpp
        choicetest.cpp
        colortest.cpp
        containertest.cpp
        filtertest.cpp
        followingtest.cpp
        hosttest.cpp
        lifetimetest.cpp
        livetest.cpp
        numbertest.cpp
        pastetest.cpp
        pendingtexttest.cpp
        problemtest.cpp
        qtvaluetest.cpp
        randominputtest.cpp
        rowtest.cpp
        searchtest.cpp
        texteditortest.cpp
        typekindtest.cpp
        typingtest.cpp
        vectortest.cpp
    LIBRARIES Inspeqt::Widgets
    REFLECT buttonsubjects.h inputsubjects.h richsubjects.h subjects.h)

set(spy "${Inspeqt_SOURCE_DIR}/examples/widget_spy")
target_sources(tst_widgets PRIVATE spytest.cpp "${spy}/widgetspy.cpp")
target_include_directories(tst_widgets PRIVATE "${spy}")

# With static libraries the plugin has an Inspector class of its own, which is not the test's.
find_package(Qt6 6.4 QUIET OPTIONAL_COMPONENTS UiTools)
if(TARGET InspeqtDesigner AND TARGET Qt6::UiTools AND BUILD_SHARED_LIBS)
    target_sources(tst_widgets PRIVATE designertest.cpp form.ui)
    target_link_libraries(tst_widgets PRIVATE Qt6::UiTools)
    set_target_properties(tst_widgets PROPERTIES AUTOUIC ON)
    add_dependencies(tst_widgets InspeqtDesigner)
    set_property(SOURCE designertest.cpp PROPERTY COMPILE_DEFINITIONS
        IQ_PLUGIN_FOLDER="$<TARGET_FILE_DIR:InspeqtDesigner>"
        IQ_FORM="${CMAKE_CURRENT_SOURCE_DIR}/form.ui")
endif()
