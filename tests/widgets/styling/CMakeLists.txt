inspeqt_add_test(styling FOLDERS . LIBRARIES inspeqt_test_bench REFLECT subjects.h)
# scripts/test unpacks Debian's python3-qdarkstyle here.
target_compile_definitions(tst_styling PRIVATE
    IQ_UNPACKED_PACKAGES="${PROJECT_SOURCE_DIR}/build/packages")
