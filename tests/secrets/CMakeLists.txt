inspeqt_add_test(secrets FOLDERS . LIBRARIES inspeqt_test_bench REFLECT keyring.h vault.h)
