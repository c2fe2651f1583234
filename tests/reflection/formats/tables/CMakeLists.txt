inspeqt_add_test(tables PCH core
    FOLDERS . ../../datatable
    LIBRARIES Inspeqt::Formats
    REFLECT "${shared_types}/armoury.h" ../../datatable/quests.h)
