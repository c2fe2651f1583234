inspeqt_add_test(formats
    SOURCES documenttest.cpp listingtest.cpp losslesstest.cpp readingtest.cpp roundtriptest.cpp
        untypedtest.cpp
    LIBRARIES Inspeqt::Formats
    REFLECT fixtures.h)
