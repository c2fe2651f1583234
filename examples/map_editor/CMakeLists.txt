cmake_minimum_required(VERSION 3.22)
project(InspeqtMapEditor LANGUAGES CXX)

if(NOT TARGET Inspeqt::Widgets)
    find_package(Inspeqt REQUIRED COMPONENTS Widgets)
endif()

# All but main() is a library, so that a test can drive the window. Nothing is reflected.
add_library(map_editor_parts STATIC map.cpp mapbags.cpp mapcanvas.cpp mapwindow.cpp propertydialog.cpp)
target_link_libraries(map_editor_parts PUBLIC Inspeqt::Widgets)

add_executable(map_editor main.cpp)
target_link_libraries(map_editor PRIVATE map_editor_parts)
