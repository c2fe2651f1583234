inspeqt_add_library(Widgets PRECOMPILE WIDGETS
    FOLDERS model model/cells model/search controls controls/styling controls/updates editors
        inspector table
    SOURCES include/inspeqt/cell.h include/inspeqt/diagnostic.h
        include/inspeqt/editorregistry.h include/inspeqt/inspector.h
        include/inspeqt/tableeditor.h)
target_include_directories(InspeqtWidgets PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(InspeqtWidgets PUBLIC Inspeqt::Qt Qt6::Widgets)
target_precompile_headers(InspeqtWidgets PRIVATE <QLineEdit> <QPointer> <QTimer> <QUndoStack>)
set_target_properties(InspeqtWidgets PROPERTIES AUTOMOC ON)

if(INSPEQT_BUILD_DESIGNER_PLUGIN)
    add_subdirectory(designer)
endif()
