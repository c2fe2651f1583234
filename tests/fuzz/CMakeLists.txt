# These need clang, and the flags of the preset "fuzz".
add_executable(library_fuzzer libraryfuzzer.cpp targets.cpp)
target_include_directories(library_fuzzer PRIVATE ..)
target_link_libraries(library_fuzzer PRIVATE Inspeqt::Formats)
inspeqt_reflect(library_fuzzer HEADERS ../core/fixtures.h)

get_target_property(sources inspeqt-gen SOURCES)
list(FILTER sources INCLUDE REGEX "\\.cpp$")
list(REMOVE_ITEM sources main.cpp)
list(TRANSFORM sources PREPEND "${Inspeqt_SOURCE_DIR}/reflection/generator/")
add_executable(header_fuzzer headerfuzzer.cpp ${sources})
inspeqt_use_core_internals(header_fuzzer)
target_include_directories(header_fuzzer PRIVATE "${Inspeqt_SOURCE_DIR}/reflection/include")
target_compile_definitions(header_fuzzer PRIVATE IQ_STATIC)

foreach(fuzzer library_fuzzer header_fuzzer)
    inspeqt_configure_target(${fuzzer} PRECOMPILE STD)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
