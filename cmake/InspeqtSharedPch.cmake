# Precompiled headers that the tests, the examples and the benchmarks share. One takes as long to make
# as several source files take to compile, so no target has its own.

# Adds a precompiled header for the targets that link at least these libraries.
function(inspeqt_add_shared_pch name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;HEADERS")
    set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
    file(CONFIGURE OUTPUT "${source}" CONTENT "")
    add_library(${name} OBJECT EXCLUDE_FROM_ALL "${source}")
    inspeqt_configure_target(${name} PRECOMPILE WIDGETS)
    target_link_libraries(${name} PRIVATE ${arg_LIBRARIES})
    target_precompile_headers(${name} PRIVATE ${arg_HEADERS} <inspeqt/reflection.h>
        <inspeqt/detail/tables.h> <inspeqt/detail/functiontables.h>)
endfunction()

# Call it after inspeqt_reflect(). A shared header includes no annotated one, so it is safe for the
# generated files too.
function(inspeqt_use_shared_pch target name)
    # Other compilers are stricter about the definitions under which a header is reused.
    if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        return()
    endif()
    target_precompile_headers(${target} REUSE_FROM ${name})
    inspeqt_set_generated_properties(${target} SKIP_PRECOMPILE_HEADERS OFF)
    # As a rule this file is empty.
    get_target_property(folder ${target} BINARY_DIR)
    set_source_files_properties("${folder}/${target}_autogen/mocs_compilation.cpp"
        TARGET_DIRECTORY ${target} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endfunction()

inspeqt_add_shared_pch(inspeqt_widgets_pch
    LIBRARIES Inspeqt::Widgets
    HEADERS <QLineEdit> <QMainWindow> <QTimer> <QUndoStack> <inspeqt/inspector.h> <inspeqt/qttypes.h>)
