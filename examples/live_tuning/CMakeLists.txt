cmake_minimum_required(VERSION 3.22)
project(InspeqtLiveTuning LANGUAGES CXX)

if(NOT TARGET Inspeqt::Widgets)
    find_package(Inspeqt REQUIRED COMPONENTS Widgets)
endif()
find_package(Threads REQUIRED)

# All but main(), so that tests can link it too.
add_library(live_tuning_parts OBJECT gimbal.cpp plot.cpp tuningwindow.cpp)
target_link_libraries(live_tuning_parts PUBLIC Inspeqt::Widgets Threads::Threads)
inspeqt_reflect(live_tuning_parts HEADERS controller.h)

add_executable(live_tuning main.cpp)
target_link_libraries(live_tuning PRIVATE live_tuning_parts)
