cmake_minimum_required(VERSION 3.22)
project(InspeqtRuntimeTypes LANGUAGES CXX)

if(NOT TARGET Inspeqt::Widgets)
    find_package(Inspeqt REQUIRED COMPONENTS Widgets)
endif()

# All but main() is a library, so that a test can drive the window.
add_library(runtime_types_window STATIC blueprint.cpp variableswindow.cpp)
target_include_directories(runtime_types_window PUBLIC .)
target_link_libraries(runtime_types_window PUBLIC Inspeqt::Widgets)
inspeqt_reflect(runtime_types_window HEADERS blueprint.h)

add_executable(runtime_types main.cpp)
target_link_libraries(runtime_types PRIVATE runtime_types_window)
