cmake_minimum_required(VERSION 3.22)
project(InspeqtSettingsDialog LANGUAGES CXX)

if(NOT TARGET Inspeqt::Widgets)
    find_package(Inspeqt REQUIRED COMPONENTS Widgets Formats)
endif()
# AUTOMOC needs Qt to be found by this project, and not only by a sub-project.
find_package(Qt6 REQUIRED COMPONENTS Widgets)
if(NOT TARGET Inspeqt::Formats)
    message(STATUS "Skipping the settings dialog, which needs Inspeqt::Formats")
    return()
endif()

# All but main(), so that tests can link it too.
add_library(settings_dialog_parts OBJECT clockface.cpp clockwindow.cpp settingsdialog.cpp)
set_target_properties(settings_dialog_parts PROPERTIES AUTOMOC ON)
target_link_libraries(settings_dialog_parts PUBLIC Inspeqt::Widgets Inspeqt::Formats)
inspeqt_reflect(settings_dialog_parts HEADERS settings.h)

add_executable(settings_dialog main.cpp)
target_link_libraries(settings_dialog PRIVATE settings_dialog_parts)
