inspeqt_add_library(Widgets PRECOMPILE WIDGETS SOURCES
    include/inspeqt/cell.h
    include/inspeqt/editorregistry.h
    include/inspeqt/inspector.h
    editobserver.cpp
    inspector.cpp
    liveupdates.cpp
    panel.cpp
    panelbars.cpp
    panelfollowing.cpp
    panelsearch.cpp)
add_subdirectory(editors)
add_subdirectory(look)
add_subdirectory(rows)
add_subdirectory(table)
add_subdirectory(view)
target_include_directories(InspeqtWidgets PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(InspeqtWidgets PUBLIC Inspeqt::Qt Qt6::Widgets)
target_precompile_headers(InspeqtWidgets PRIVATE <QLineEdit> <QPointer> <QTimer> <QUndoStack>)
set_target_properties(InspeqtWidgets PROPERTIES AUTOMOC ON)

if(INSPEQT_BUILD_DESIGNER_PLUGIN)
    add_subdirectory(designer)
endif()
