cmake_minimum_required(VERSION 3.22)
project(InspeqtWidgetSpy LANGUAGES CXX)

if(NOT TARGET Inspeqt::Widgets)
    find_package(Inspeqt REQUIRED COMPONENTS Widgets)
endif()

# Nothing is annotated, so there is no inspeqt_reflect().
add_executable(widget_spy main.cpp widgetspy.cpp)
target_link_libraries(widget_spy PRIVATE Inspeqt::Widgets)
