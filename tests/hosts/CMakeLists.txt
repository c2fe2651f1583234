inspeqt_add_test(hosts
    SOURCES
        ../widgets/fixture.cpp
        drafttest.cpp
        grouptest.cpp
        guardtest.cpp
        providertest.cpp
        resolvetest.cpp
        sinktest.cpp
    LIBRARIES Inspeqt::Widgets Inspeqt::Formats
    REFLECT subjects.h)
