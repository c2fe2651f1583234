find_package(Qt6 6.4 QUIET OPTIONAL_COMPONENTS UiPlugin)
if(NOT TARGET Qt6::UiPlugin)
    message(STATUS "Qt Designer's headers were not found, so its plugin is not built")
    return()
endif()

add_library(InspeqtDesigner MODULE inspectorplugin.cpp)
inspeqt_configure_target(InspeqtDesigner)
target_link_libraries(InspeqtDesigner PRIVATE Inspeqt::Widgets Qt6::UiPlugin)
# Designer looks in the folder "designer" of each entry of QT_PLUGIN_PATH.
set_target_properties(InspeqtDesigner PROPERTIES
    AUTOMOC ON
    CXX_VISIBILITY_PRESET hidden
    LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/plugins/designer>")

if(INSPEQT_INSTALL)
    set_target_properties(InspeqtDesigner PROPERTIES
        INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/../../.."
        INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS InspeqtDesigner LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/qt6/plugins/designer")
endif()
