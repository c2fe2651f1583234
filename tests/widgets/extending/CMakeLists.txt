inspeqt_add_test(extending FOLDERS . LIBRARIES inspeqt_test_bench REFLECT subjects.h)
