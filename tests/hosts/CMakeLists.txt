inspeqt_add_test(hosts
    SOURCES
        ../widgets/fixture.cpp
        boardedits.cpp
        boardmodel.cpp
        documentbench.cpp
        documenttest.cpp
        draftelementtest.cpp
        drafttest.cpp
        grouptest.cpp
        guardtest.cpp
        modeltest.cpp
        providertest.cpp
        resolvetest.cpp
        schemarowtest.cpp
        sinktest.cpp
    LIBRARIES Inspeqt::Widgets Inspeqt::Formats
    REFLECT boards.h canvases.h subjects.h)
