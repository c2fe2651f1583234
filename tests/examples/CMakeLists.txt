if(NOT TARGET level_editor_parts)
    set(left_out leveleditortest.cpp levelhistorytest.cpp)
endif()
set(spy "${Inspeqt_SOURCE_DIR}/examples/widget_spy")
inspeqt_add_test(examples
    FOLDERS .
    EXCEPT ${left_out}
    SOURCES "${spy}/widgetspy.cpp"
    LIBRARIES inspeqt_test_bench live_tuning_parts map_editor_parts settings_dialog_parts)
target_include_directories(tst_examples PRIVATE "${Inspeqt_SOURCE_DIR}/examples" "${spy}")

if(TARGET level_editor_parts)
    target_link_libraries(tst_examples PRIVATE level_editor_parts)
endif()
