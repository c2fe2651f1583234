add_test(NAME package COMMAND "${CMAKE_COMMAND}"
    "-DBUILD=${PROJECT_BINARY_DIR}"
    "-DCONFIG=$<CONFIG>"
    "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/package test"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/packagetest.cmake")
# It is the longest, so it starts first.
set_tests_properties(package PROPERTIES COST 1000 TIMEOUT 3600)
