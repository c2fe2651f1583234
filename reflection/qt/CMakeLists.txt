inspeqt_add_library(Qt FOLDERS . SOURCES include/inspeqt/qttypes.h)
set_target_properties(InspeqtQt PROPERTIES AUTOMOC ON)
# QSizePolicy is in Widgets.
target_link_libraries(InspeqtQt PUBLIC Inspeqt::Reflection Qt6::Gui PRIVATE Qt6::Widgets)
# Tells generated code to include qttypes.h, and every user of reflection to refer to this library.
target_compile_definitions(InspeqtQt INTERFACE IQ_QT_LIB)
