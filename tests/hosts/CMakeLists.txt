inspeqt_add_test(hosts
    SOURCES
        ../widgets/fixture.cpp
        documentbench.cpp
        documenttest.cpp
        drafttest.cpp
        grouptest.cpp
        guardtest.cpp
        providertest.cpp
        resolvetest.cpp
        schemarowtest.cpp
        sinktest.cpp
    LIBRARIES Inspeqt::Widgets Inspeqt::Formats
    REFLECT subjects.h)
