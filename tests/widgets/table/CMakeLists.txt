inspeqt_add_test(tableeditor
    FOLDERS .
    LIBRARIES inspeqt_test_bench
    REFLECT goods.h "${shared_types}/inputsubjects.h")
