set(sample "${Inspeqt_SOURCE_DIR}/src/sample")
inspeqt_add_test(schema
    FOLDERS .
    SOURCES "${sample}/level.cpp"
    LIBRARIES Inspeqt::Formats Inspeqt::Qt
    REFLECT "${shared_types}/filetypes.h" described.h
        "${sample}/geometry.h" "${sample}/scenery.h" "${sample}/level.h")
target_include_directories(tst_schema PRIVATE "${Inspeqt_SOURCE_DIR}/src")
target_compile_definitions(tst_schema PRIVATE IQ_SAMPLE="${sample}/harbour.json")
# The panel reaches pickers and unset members through a private header.
inspeqt_use_core_internals(tst_schema)
