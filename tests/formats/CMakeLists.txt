inspeqt_add_test(formats
    SOURCES documenttest.cpp elementtest.cpp limittest.cpp listingtest.cpp losslesstest.cpp
        readingtest.cpp roundtriptest.cpp savedkeytest.cpp storedfiletest.cpp untypedtest.cpp
    LIBRARIES Inspeqt::Formats
    REFLECT fixtures.h keyedtypes.h rostertypes.h storedtypes.h)
target_compile_definitions(tst_formats PRIVATE
    IQ_STORED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/stored")
