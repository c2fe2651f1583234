inspeqt_add_test(widgets
    SOURCES
        fixture.cpp
        appearancetest.cpp
        choicetest.cpp
        colortest.cpp
        containertest.cpp
        hosttest.cpp
        lifetimetest.cpp
        numbertest.cpp
        randominputtest.cpp
        rowtest.cpp
        searchtest.cpp
        texteditortest.cpp
        typingtest.cpp
        vectortest.cpp
    LIBRARIES Inspeqt::Widgets
    REFLECT richsubjects.h subjects.h)
