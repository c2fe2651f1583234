inspeqt_add_test(qt
    SOURCES metamethodtest.cpp metaobjecttest.cpp stockwidgettest.cpp subjects.h valuetypetest.cpp
    LIBRARIES Inspeqt::Formats Inspeqt::Widgets
    REFLECT annotated.h)
target_sources(tst_qt PRIVATE annotated.h)
inspeqt_use_core_internals(tst_qt)
