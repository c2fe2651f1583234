inspeqt_add_library(Widgets PRECOMPILE WIDGETS SOURCES
    include/inspeqt/cell.h
    include/inspeqt/editorregistry.h
    include/inspeqt/inspector.h
    inspector.cpp
    liveupdates.cpp
    panel.cpp
    undocommand.cpp

    editors/cell.cpp
    editors/celldata.cpp
    editors/compositeeditors.cpp
    editors/editorregistry.cpp
    editors/scalareditors.cpp

    editors/colorcontrols.cpp
    editors/coloreditor.cpp
    editors/colorpicker.cpp
    editors/components.cpp
    editors/multilineeditor.cpp
    editors/patheditors.cpp
    editors/rgba.cpp
    editors/rotationeditor.cpp
    editors/thumbnails.cpp
    editors/vectoreditor.cpp

    editors/qtdateeditors.cpp
    editors/qtpictureeditors.cpp
    editors/qtstyleeditors.cpp
    editors/qttexteditors.cpp

    rows/listing.cpp
    rows/members.cpp
    rows/plainscan.cpp
    rows/row.cpp
    rows/rowmodel.cpp
    rows/rowtext.cpp
    rows/search.cpp
    rows/values.cpp
    rows/viewstate.cpp

    view/chipbar.cpp
    view/choicepopup.cpp
    view/editing.cpp
    view/embeddedwidgets.cpp
    view/fieldedit.cpp
    view/folding.cpp
    view/mouseinput.cpp
    view/polling.cpp
    view/popuphost.cpp
    view/propertyview.cpp
    view/rowcommands.cpp
    view/rowgeometry.cpp
    view/rowpainter.cpp
    view/searchfield.cpp
    view/slimscrollbar.cpp
    view/theme.cpp
    view/typing.cpp
    view/viewevents.cpp)
target_include_directories(InspeqtWidgets PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(InspeqtWidgets PUBLIC Inspeqt::Qt Qt6::Widgets)
target_precompile_headers(InspeqtWidgets PRIVATE <QLineEdit> <QPointer> <QTimer> <QUndoStack>)
set_target_properties(InspeqtWidgets PROPERTIES AUTOMOC ON)

if(INSPEQT_BUILD_DESIGNER_PLUGIN)
    add_subdirectory(designer)
endif()
