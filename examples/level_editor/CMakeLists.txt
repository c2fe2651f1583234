cmake_minimum_required(VERSION 3.22)
project(InspeqtLevelEditor LANGUAGES CXX)

if(NOT TARGET Inspeqt::Widgets)
    find_package(Inspeqt REQUIRED COMPONENTS Widgets Formats)
endif()
# AUTOMOC needs Qt to be found by this project, and not only by a sub-project.
find_package(Qt6 REQUIRED COMPONENTS Widgets)
find_package(glm CONFIG QUIET)
if(NOT TARGET glm::glm OR NOT TARGET Inspeqt::Formats)
    message(STATUS "Skipping the level editor, which needs glm (libglm-dev) and Inspeqt::Formats")
    return()
endif()

# All but main(), so that tests can link it too.
add_library(level_editor_parts OBJECT
    canvas.cpp document.cpp editorwindow.cpp foreigntypes.cpp history.cpp outliner.cpp world.cpp
    levels.qrc)
set_target_properties(level_editor_parts PROPERTIES AUTOMOC ON AUTORCC ON)
target_link_libraries(level_editor_parts PUBLIC Inspeqt::Widgets Inspeqt::Formats glm::glm)
# glm has its aligned types only with this.
target_compile_definitions(level_editor_parts PUBLIC GLM_FORCE_INTRINSICS)
inspeqt_reflect(level_editor_parts HEADERS components.h)

add_executable(level_editor main.cpp)
target_link_libraries(level_editor PRIVATE level_editor_parts)
