cmake_minimum_required(VERSION 3.22)
project(InspeqtMinimal LANGUAGES CXX)

if(NOT TARGET Inspeqt::Widgets)
    find_package(Inspeqt REQUIRED)
endif()

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE Inspeqt::Widgets)
inspeqt_reflect(minimal HEADERS lamp.h)
