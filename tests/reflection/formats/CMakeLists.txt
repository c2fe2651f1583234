inspeqt_add_test(formats PCH core
    FOLDERS json binding
    LIBRARIES Inspeqt::Formats
    REFLECT "${shared_types}/filetypes.h" binding/keyedtypes.h binding/rostertypes.h binding/storedtypes.h)
target_compile_definitions(tst_formats PRIVATE
    IQ_STORED_FILES="${CMAKE_CURRENT_SOURCE_DIR}/stored")

add_subdirectory(schema)
add_subdirectory(tables)
