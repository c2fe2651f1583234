inspeqt_add_test(dynamic FOLDERS . LIBRARIES inspeqt_test_bench REFLECT hosts.h)
