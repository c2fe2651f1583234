inspeqt_add_test(qt
    FOLDERS .
    EXCEPT qmltest.cpp
    SOURCES annotated.h subjects.h
    LIBRARIES Inspeqt::Formats Inspeqt::Widgets
    REFLECT annotated.h)
inspeqt_use_core_internals(tst_qt)

find_package(Qt6 6.4 QUIET COMPONENTS Qml)
if(TARGET Qt6::Qml)
    inspeqt_add_test(qml PCH none SOURCES qmltest.cpp LIBRARIES Inspeqt::Formats Inspeqt::Widgets Qt6::Qml)
else()
    message(STATUS "Qt Qml was not found, so tst_qml is left out")
endif()
