inspeqt_add_test(secrets
    SOURCES
        ../hosts/documentbench.cpp
        ../widgets/fixture.cpp
        gridtest.cpp
        keyringtest.cpp
        messagetest.cpp
        paneltest.cpp
        schematest.cpp
    LIBRARIES Inspeqt::Widgets Inspeqt::Formats
    REFLECT keyring.h vault.h)
