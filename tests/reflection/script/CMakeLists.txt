inspeqt_add_test(script FOLDERS . LIBRARIES Inspeqt::Formats REFLECT bulkytypes.h fixtures.h)
