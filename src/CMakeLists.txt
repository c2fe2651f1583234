# All but main() is a library, so that the tests can drive the window.
add_library(inspeqt_application OBJECT
    application.cpp
    backup.cpp
    catalog.cpp
    commandline.cpp
    commands.cpp
    console.cpp
    content.cpp
    dialogs.cpp
    document.cpp
    documenteditor.cpp
    documentview.cpp
    fileaccess.cpp
    filepath.cpp
    fileversion.cpp
    filewatch.cpp
    hotreload.cpp
    jsoncontent.cpp
    mainwindow.cpp
    menus.cpp
    messages.cpp
    modules.cpp
    noticebar.cpp
    oldviolations.cpp
    outofmemory.cpp
    problemlist.cpp
    problems.cpp
    safewrite.cpp
    saving.cpp
    schemasource.cpp
    tablecontent.cpp
    textfile.cpp
    theme.cpp
    desktop/icon.qrc
    sample/level.cpp
    sample/sample.qrc)
if(UNIX)
    target_sources(inspeqt_application PRIVATE pendingfile.cpp)
endif()
inspeqt_configure_target(inspeqt_application PRECOMPILE WIDGETS)
set_target_properties(inspeqt_application PROPERTIES AUTOMOC ON AUTORCC ON)
set_source_files_properties(application.cpp PROPERTIES COMPILE_DEFINITIONS IQ_APP_VERSION="${Inspeqt_VERSION}")
target_include_directories(inspeqt_application PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(inspeqt_application PUBLIC Inspeqt::Formats Inspeqt::Widgets)
inspeqt_reflect(inspeqt_application HEADERS sample/geometry.h sample/level.h sample/scenery.h)

add_executable(inspeqt main.cpp)
inspeqt_configure_target(inspeqt)
target_link_libraries(inspeqt PRIVATE inspeqt_application)
if(MSVC)
    # Files at the limits of nesting need more than the default of 1 MB.
    target_link_options(inspeqt PRIVATE /STACK:16777216)
endif()
inspeqt_install_target(inspeqt)

if(INSPEQT_INSTALL AND UNIX AND NOT APPLE)
    set(icons "${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor")
    install(FILES desktop/inspeqt.desktop DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/applications")
    install(FILES desktop/inspeqt.svg DESTINATION "${icons}/scalable/apps")
    install(FILES desktop/inspeqt.png DESTINATION "${icons}/256x256/apps")
endif()
