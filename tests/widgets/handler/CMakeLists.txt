inspeqt_add_test(handler FOLDERS . LIBRARIES inspeqt_test_bench REFLECT scene.h)
