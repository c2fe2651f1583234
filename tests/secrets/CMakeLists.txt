inspeqt_add_test(secrets
    SOURCES
        ../hosts/documentbench.cpp
        ../widgets/fixture.cpp
        gridtest.cpp
        messagetest.cpp
        paneltest.cpp
        schematest.cpp
    LIBRARIES Inspeqt::Widgets Inspeqt::Formats
    REFLECT vault.h)
