inspeqt_add_test(core SOURCES conditiontest.cpp numberfieldtest.cpp LIBRARIES Inspeqt::Reflection)
inspeqt_use_core_internals(tst_core)
