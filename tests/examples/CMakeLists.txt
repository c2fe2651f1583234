set(spy "${Inspeqt_SOURCE_DIR}/examples/widget_spy")
inspeqt_add_test(examples
    FOLDERS .
    EXCEPT leveleditortest.cpp levelhistorytest.cpp
    SOURCES "${spy}/widgetspy.cpp"
    LIBRARIES inspeqt_test_bench live_tuning_parts runtime_types_window settings_dialog_parts)
target_include_directories(tst_examples PRIVATE "${Inspeqt_SOURCE_DIR}/examples" "${spy}")

if(TARGET level_editor_parts)
    target_sources(tst_examples PRIVATE leveleditortest.cpp levelhistorytest.cpp)
    target_link_libraries(tst_examples PRIVATE level_editor_parts)
endif()
