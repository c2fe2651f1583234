cmake_minimum_required(VERSION 3.22)
project(InspeqtCustomEditors LANGUAGES CXX)

if(NOT TARGET Inspeqt::Widgets)
    find_package(Inspeqt REQUIRED COMPONENTS Widgets)
endif()

add_executable(custom_editors main.cpp curveedit.cpp)
target_link_libraries(custom_editors PRIVATE Inspeqt::Widgets)
inspeqt_reflect(custom_editors HEADERS emitter.h)
