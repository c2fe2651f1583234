inspeqt_add_test(tableeditor
    SOURCES
        ../widgets/fixture.cpp
        sheet.cpp
        cellinputtest.cpp
        clipboardtest.cpp
        panellinktest.cpp
        randomhandstest.cpp
        selectioninputtest.cpp
        tablerowstest.cpp
        tableviewtest.cpp
    LIBRARIES Inspeqt::Widgets
    REFLECT goods.h ../widgets/inputsubjects.h)

if(TARGET Inspeqt::Formats)
    target_sources(tst_tableeditor PRIVATE tablefiletest.cpp)
    target_link_libraries(tst_tableeditor PRIVATE Inspeqt::Formats)
endif()

target_sources(tst_tableeditor PRIVATE deadhandletest.cpp groupguardtest.cpp)
