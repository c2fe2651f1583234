inspeqt_add_test(core
    LIBRARIES Inspeqt::Reflection
    REFLECT fixtures.h
    SOURCES
    conditiontest.cpp
    containertest.cpp
    edittest.cpp
    lifetimetest.cpp
    numberfieldtest.cpp
    pointertest.cpp
    ruletest.cpp
    typetest.cpp
    valuetexttest.cpp
)
inspeqt_use_core_internals(tst_core)
