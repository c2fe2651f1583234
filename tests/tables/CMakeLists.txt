inspeqt_add_test(tables
    SOURCES csvtest.cpp datatabletest.cpp jsontabletest.cpp rowfunctiontest.cpp rowhandletest.cpp
        savedfiletest.cpp tablesavingtest.cpp tablesizetest.cpp untypedcelltest.cpp
    LIBRARIES Inspeqt::Formats
    REFLECT fixtures.h quests.h)
