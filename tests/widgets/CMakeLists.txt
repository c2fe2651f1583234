inspeqt_add_test(widgets
    SOURCES
        fixture.cpp
        appearancetest.cpp
        choicetest.cpp
        containertest.cpp
        hosttest.cpp
        lifetimetest.cpp
        numbertest.cpp
        rowtest.cpp
        searchtest.cpp
        typingtest.cpp
    LIBRARIES Inspeqt::Widgets
    REFLECT subjects.h)
