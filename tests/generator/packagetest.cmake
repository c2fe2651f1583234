# Installs the build, moves it, and builds the project in consumer/ against it. Every path has a
# space in it.
cmake_minimum_required(VERSION 3.22)

set(source "${SCRATCH}/the source")
set(binary "${SCRATCH}/the build")
set(prefix "${SCRATCH}/moved prefix")

# Sets `output`, and stops unless the command does as `expected`: SUCCEEDS or FAILS.
function(run expected)
    execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE text ERROR_VARIABLE text)
    set(outcome FAILS)
    if(status EQUAL 0)
        set(outcome SUCCEEDS)
    endif()
    if(NOT outcome STREQUAL expected)
        message(FATAL_ERROR "This command ${outcome}: ${ARGN}\n${text}")
    endif()
    set(output "${text}" PARENT_SCOPE)
endfunction()

function(expect_in_output pattern)
    if(NOT output MATCHES "${pattern}")
        message(FATAL_ERROR "Expected ${pattern} in:\n${output}")
    endif()
endfunction()

set(options -G "${GENERATOR}"
    "-DCMAKE_PREFIX_PATH=${prefix}" "-DCMAKE_CXX_COMPILER=${COMPILER}" "-DCMAKE_CXX_FLAGS=${FLAGS}"
    "-DCMAKE_BUILD_TYPE=${CONFIG}")
set(configure "${CMAKE_COMMAND}" -S "${source}" -B "${binary}" ${options})
set(build "${CMAKE_COMMAND}" --build "${binary}" --config "${CONFIG}")
set(test "${CMAKE_CTEST_COMMAND}" --test-dir "${binary}" -C "${CONFIG}" --verbose --no-tests=error)

file(REMOVE_RECURSE "${SCRATCH}")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/consumer/" DESTINATION "${source}")
run(SUCCEEDS "${CMAKE_COMMAND}" --install "${BUILD}" --config "${CONFIG}" --prefix "${SCRATCH}/first")
file(RENAME "${SCRATCH}/first" "${prefix}")

if(NOT SHARED)
    message(STATUS "A module with a static core is refused")
    run(FAILS ${configure} -DWITH_MODULE=ON)
    expect_in_output("Inspeqt is static")
endif()

message(STATUS "Libraries of every kind register their types, with no Qt")
run(SUCCEEDS ${configure} -DWITH_MODULE=${SHARED} -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON)
run(SUCCEEDS ${build})
run(SUCCEEDS ${test} -R "^host$")
expect_in_output("one::Part: width\n")
expect_in_output("two::Part: height\n")
expect_in_output("Bolt: pitch\n")
if(SHARED)
    expect_in_output("Motor: torque\n")
    expect_in_output("Lidar: range\n")
endif()

message(STATUS "A changed header regenerates one file")
file(READ "${source}/parts/one/part.h" header)
string(REPLACE "width" "breadth" header "${header}")
file(WRITE "${source}/parts/one/part.h" "${header}")
run(SUCCEEDS ${build})
string(REGEX MATCHALL "Reflecting [^\r\n]*" regenerated "${output}")
if(NOT regenerated STREQUAL "Reflecting one/part.h")
    message(FATAL_ERROR "Expected one/part.h alone to be reflected again:\n${output}")
endif()
run(SUCCEEDS ${test} -R "^host$")
expect_in_output("one::Part: breadth\n")

message(STATUS "What only the compiler can find is reported at the annotation's line")
run(FAILS ${build} --target broken)
expect_in_output("broken.h[:(]10[^\n]*radius: Getter needs a member function radius")
expect_in_output("broken.h[:(]12[^\n]*depth: Setter needs a member function resize")
expect_in_output("broken.h[:(]14[^\n]*count: OnChanged needs a member function recount")
expect_in_output("broken.h[:(]17[^\n]*label: a union does not tell")

message(STATUS "moc and inspeqt-gen read one header")
run(SUCCEEDS ${configure} -DWITH_QT=ON -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=OFF "-DQt6_DIR=${QT_DIR}")
run(SUCCEEDS ${build} --target clock)
run(SUCCEEDS ${test} -R "^clock$")
expect_in_output("Clock has a string")

message(STATUS "The widget spy builds as a project of its own")
set(spy "${SCRATCH}/the spy")
run(SUCCEEDS "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/../../examples/widget_spy" -B "${spy}"
    ${options} "-DQt6_DIR=${QT_DIR}")
run(SUCCEEDS "${CMAKE_COMMAND}" --build "${spy}" --config "${CONFIG}")

file(REMOVE_RECURSE "${SCRATCH}")
