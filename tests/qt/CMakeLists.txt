inspeqt_add_test(qt
    SOURCES
        bindingtest.cpp
        echomodetest.cpp
        lostobjecttest.cpp
        metamethodtest.cpp
        metaobjecttest.cpp
        ownthreadtest.cpp
        picturetest.cpp
        stockwidgettest.cpp
        subjects.h
        valuetypetest.cpp
    LIBRARIES Inspeqt::Formats Inspeqt::Widgets
    REFLECT annotated.h)
target_sources(tst_qt PRIVATE annotated.h)
inspeqt_use_core_internals(tst_qt)

find_package(Qt6 6.4 QUIET COMPONENTS Qml)
if(TARGET Qt6::Qml)
    inspeqt_add_test(qml SOURCES qmltest.cpp LIBRARIES Inspeqt::Formats Inspeqt::Widgets Qt6::Qml)
else()
    message(STATUS "Qt Qml was not found, so tst_qml is left out")
endif()
