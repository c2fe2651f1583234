inspeqt_add_test(hosts FOLDERS . LIBRARIES inspeqt_test_bench REFLECT subjects.h)
