# Uses an installed Inspeqt as a stranger would, with a space in every path. It takes
#   BUILD    the top of a finished build, whose generator, compiler, flags and Qt are used here too
#   SCRATCH  a folder of its own
#   CONFIG   the build type, which may be empty
#   PREFIX   where Inspeqt is installed; without it, BUILD is installed and then moved
cmake_minimum_required(VERSION 3.22)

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

load_cache("${BUILD}" READ_WITH_PREFIX "" BUILD_SHARED_LIBS INSPEQT_BUILD_APP Qt6_DIR
    CMAKE_GENERATOR CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_DEBUG CMAKE_EXE_LINKER_FLAGS)
set(SHARED OFF)
if(BUILD_SHARED_LIBS)
    set(SHARED ON)
endif()
set(build_type "")
set(test_type "")
if(CONFIG)
    set(build_type --config "${CONFIG}")
    set(test_type -C "${CONFIG}")
endif()

file(REMOVE_RECURSE "${SCRATCH}")
file(MAKE_DIRECTORY "${SCRATCH}")
if(NOT PREFIX)
    set(PREFIX "${SCRATCH}/moved prefix")
    run(SUCCEEDS "${CMAKE_COMMAND}" --install "${BUILD}" ${build_type} --prefix "${SCRATCH}/first")
    file(RENAME "${SCRATCH}/first" "${PREFIX}")
endif()

# Sets the commands `configure`, `build` and `test`.
function(use_project source binary)
    set(configure "${CMAKE_COMMAND}" -S "${source}" -B "${binary}" -G "${CMAKE_GENERATOR}"
        "-DCMAKE_PREFIX_PATH=${PREFIX}" "-DQt6_DIR=${Qt6_DIR}" "-DCMAKE_BUILD_TYPE=${CONFIG}"
        "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}"
        "-DCMAKE_CXX_FLAGS_DEBUG=${CMAKE_CXX_FLAGS_DEBUG}" "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}"
        PARENT_SCOPE)
    set(build "${CMAKE_COMMAND}" --build "${binary}" ${build_type} --parallel 2 PARENT_SCOPE)
    set(test "${CMAKE_CTEST_COMMAND}" --test-dir "${binary}" ${test_type} --verbose --no-tests=error PARENT_SCOPE)
endfunction()

if(INSPEQT_BUILD_APP)
    message(STATUS "The application runs where it is, and finds its sample")
    run(SUCCEEDS "${PREFIX}/bin/inspeqt" --category Sun --screenshot "${SCRATCH}/sample.png")
    find_program(validator desktop-file-validate)
    if(validator)
        run(SUCCEEDS "${validator}" "${PREFIX}/share/applications/inspeqt.desktop")
        expect_in_output("^$")
        run(SUCCEEDS "${CMAKE_COMMAND}" -E cat "${PREFIX}/share/icons/hicolor/scalable/apps/inspeqt.svg")
    endif()
endif()
run(SUCCEEDS "${CMAKE_COMMAND}" -E cat "${PREFIX}/share/doc/inspeqt/copyright")
expect_in_output("Permission is hereby granted")

set(source "${SCRATCH}/the source")
file(COPY "${CMAKE_CURRENT_LIST_DIR}/consumer/" DESTINATION "${source}")
use_project("${source}" "${SCRATCH}/the build")

if(NOT SHARED)
    message(STATUS "A module with a static core is refused")
    run(FAILS ${configure} -DWITH_MODULE=ON)
    expect_in_output("Inspeqt is static")
endif()

message(STATUS "What is missing is named")
run(FAILS ${configure} -DWITH_QT=ON -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON)
expect_in_output("needs the widgets of Qt")

message(STATUS "Libraries of every kind register their types, with no Qt")
run(SUCCEEDS ${configure} -DWITH_QT=OFF -DWITH_MODULE=${SHARED} -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=ON)
run(SUCCEEDS ${build})
run(SUCCEEDS ${test} -R "^host$")
expect_in_output("one::Part: width\n")
expect_in_output("two::Part: height\n")
expect_in_output("Bolt: pitch\n")
if(SHARED)
    expect_in_output("Motor: torque\n")
    expect_in_output("Lidar: range\n")
    run(SUCCEEDS ${test} -R "^identity$")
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
run(SUCCEEDS ${configure} -DWITH_QT=ON -DCMAKE_DISABLE_FIND_PACKAGE_Qt6=OFF)
run(SUCCEEDS ${build} --target clock)
run(SUCCEEDS ${test} -R "^clock$")
expect_in_output("Clock has a string")

message(STATUS "Every example builds, in a unity project whose default is C++17, and shows its types")
use_project("${CMAKE_CURRENT_LIST_DIR}/examples" "${SCRATCH}/the examples")
run(SUCCEEDS ${configure} -DCMAKE_CXX_STANDARD=17 -DCMAKE_UNITY_BUILD=ON)
run(SUCCEEDS ${build})
run(SUCCEEDS ${test})

file(REMOVE_RECURSE "${SCRATCH}")
