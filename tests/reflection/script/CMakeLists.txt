inspeqt_add_test(script PCH core FOLDERS . LIBRARIES Inspeqt::Formats REFLECT bulkytypes.h fixtures.h)
