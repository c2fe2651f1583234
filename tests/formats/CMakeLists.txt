inspeqt_add_test(formats
    SOURCES documenttest.cpp listingtest.cpp readingtest.cpp roundtriptest.cpp
    LIBRARIES Inspeqt::Formats
    REFLECT fixtures.h)
