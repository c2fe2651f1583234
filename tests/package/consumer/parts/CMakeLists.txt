add_library(parts STATIC)
target_link_libraries(parts PRIVATE Inspeqt::Reflection)
inspeqt_reflect(parts HEADERS one/part.h)
