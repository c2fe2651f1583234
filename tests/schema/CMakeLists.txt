inspeqt_add_test(schema
    SOURCES corpustest.cpp editingtest.cpp typeschematest.cpp validationtest.cpp
    LIBRARIES Inspeqt::Formats
    REFLECT ../formats/fixtures.h described.h)
# The panel reaches pickers and unset members through a private header.
inspeqt_use_core_internals(tst_schema)
