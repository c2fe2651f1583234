inspeqt_add_test(tables
    FOLDERS . ../../datatable
    LIBRARIES Inspeqt::Formats
    REFLECT "${shared_types}/armoury.h" ../../datatable/quests.h)
