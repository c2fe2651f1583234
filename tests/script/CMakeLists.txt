inspeqt_add_test(script
    LIBRARIES Inspeqt::Reflection
    REFLECT bulkytypes.h fixtures.h
    SOURCES
    buttontest.cpp
    calltest.cpp
    eventtest.cpp
    fixtures.cpp
    languagetest.cpp
    wildcardtest.cpp
)
if(TARGET Inspeqt::Formats)
    target_sources(tst_script PRIVATE jsonfunctiontest.cpp memorylimittest.cpp)
    target_link_libraries(tst_script PRIVATE Inspeqt::Formats)
endif()
