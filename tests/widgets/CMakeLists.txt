set(types buttonsubjects.h inputsubjects.h richsubjects.h subjects.h)
list(TRANSFORM types PREPEND "${shared_types}/")
inspeqt_add_test(widgets
    FOLDERS model controls editors inspector
    LIBRARIES inspeqt_test_bench
    REFLECT ${types})

# With static libraries the plugin has an Inspector class of its own, which is not the test's.
find_package(Qt6 6.4 QUIET OPTIONAL_COMPONENTS UiTools)
if(TARGET InspeqtDesigner AND TARGET Qt6::UiTools AND BUILD_SHARED_LIBS)
    target_sources(tst_widgets PRIVATE designer/designertest.cpp designer/form.ui)
    target_link_libraries(tst_widgets PRIVATE Qt6::UiTools)
    set_target_properties(tst_widgets PROPERTIES AUTOUIC ON)
    add_dependencies(tst_widgets InspeqtDesigner)
    set_property(SOURCE designer/designertest.cpp PROPERTY COMPILE_DEFINITIONS
        IQ_PLUGIN_FOLDER="$<TARGET_FILE_DIR:InspeqtDesigner>"
        IQ_FORM="${CMAKE_CURRENT_SOURCE_DIR}/designer/form.ui")
endif()

add_subdirectory(handler)
add_subdirectory(extending)
add_subdirectory(hosts)
add_subdirectory(styling)
add_subdirectory(table)
