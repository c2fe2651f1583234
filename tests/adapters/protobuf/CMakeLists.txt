find_package(Protobuf QUIET)
# The tests read schemas at run time. Debian has the parser's header in libprotoc-dev.
if(NOT TARGET protobuf::libprotobuf OR NOT Protobuf_PROTOC_EXECUTABLE
        OR NOT EXISTS "${Protobuf_INCLUDE_DIR}/google/protobuf/compiler/parser.h")
    message(STATUS "protobuf or its compiler was not found, so that adapter's tests are not built")
    return()
endif()

# What protoc writes is compiled without the project's warnings, and included as a system header.
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
add_custom_command(OUTPUT "${generated}/scene.pb.cc" "${generated}/scene.pb.h"
    COMMAND "${Protobuf_PROTOC_EXECUTABLE}" "--cpp_out=${generated}" scene.proto
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS scene.proto
    VERBATIM)
add_library(inspeqt_test_messages STATIC "${generated}/scene.pb.cc")
target_include_directories(inspeqt_test_messages SYSTEM PUBLIC "${generated}")
target_link_libraries(inspeqt_test_messages PUBLIC protobuf::libprotobuf)

inspeqt_add_test(protobuf FOLDERS . LIBRARIES inspeqt_test_bench inspeqt_test_messages)
target_compile_definitions(tst_protobuf PRIVATE IQ_SCENE_PROTO="${CMAKE_CURRENT_SOURCE_DIR}/scene.proto")
