inspeqt_add_library(Qt SOURCES include/inspeqt/qttypes.h qttypes.cpp)
target_link_libraries(InspeqtQt PUBLIC Inspeqt::Reflection Qt6::Core)
# Tells generated code to include qttypes.h.
target_compile_definitions(InspeqtQt INTERFACE IQ_QT_LIB)
