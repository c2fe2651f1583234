# How the project's own targets are set up.

function(_inspeqt_set_warnings target)
    if(MSVC)
        # 4251 and 4275 object to the standard library's classes in exported ones.
        set(warnings /W4 /wd4251 /wd4275)
        set(strict /WX)
        set(lenient /WX-)
    else()
        set(warnings -Wall -Wextra -Wconversion -Wshadow)
        # Else clang warns of a deprecated call inside libstdc++ 12's own stable_sort.
        list(APPEND warnings $<$<CXX_COMPILER_ID:Clang>:-U__DEPRECATED>)
        set(strict -Werror)
        set(lenient -Wno-error)
    endif()
    if(INSPEQT_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE ${warnings} ${strict})
    elseif(Inspeqt_IS_TOP_LEVEL)
        target_compile_options(${target} PRIVATE ${warnings})
    else()
        # A parent project's warnings, or a later compiler's, are no reason for its build to stop here.
        target_compile_options(${target} PRIVATE ${lenient})
        set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
    endif()
endfunction()

# The language, the warnings and, with STD or WIDGETS, a precompiled header.
function(inspeqt_configure_target target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILE" "")
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_compile_definitions(${target} PRIVATE QT_NO_KEYWORDS QT_NO_CAST_FROM_ASCII)
    if(MSVC)
        target_compile_options(${target} PRIVATE /bigobj /utf-8 /permissive-)
    endif()
    _inspeqt_set_warnings(${target})
    # Whatever a parent project has set, only the groups of inspeqt_add_folders() are compiled together.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${INSPEQT_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    if(INSPEQT_UNITY_BUILD)
        # GCC takes each file of a group for a header.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    endif()

    if(arg_PRECOMPILE)
        target_precompile_headers(${target} PRIVATE <algorithm> <array> <chrono> <deque> <filesystem>
            <functional> <list> <map> <memory> <optional> <set> <span> <string> <unordered_map>
            <unordered_set> <variant> <vector>)
    endif()
    if(arg_PRECOMPILE STREQUAL "WIDGETS")
        target_precompile_headers(${target} PRIVATE <QApplication> <QPainter> <QTreeView> <QtEvents>)
    endif()
endfunction()

# Compiles every source file of these folders into a target. Paths start at the calling directory.
# The files after EXCEPT, given by their names alone, are left out.
function(inspeqt_add_folders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT")
    foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        # A folder's name may hold the characters of a pattern.
        string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
        file(GLOB sources CONFIGURE_DEPENDS "${pattern}/*.cpp")
        foreach(name IN LISTS arg_EXCEPT)
            list(FILTER sources EXCLUDE REGEX "/${name}$")
        endforeach()
        target_sources(${target} PRIVATE ${sources})
        file(RELATIVE_PATH group "${Inspeqt_SOURCE_DIR}" "${folder}")
        string(MAKE_C_IDENTIFIER "${group}" group)
        set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

# Sets properties of the files that inspeqt_reflect() has added to a target so far.
function(inspeqt_set_generated_properties target)
    get_target_property(generated ${target} SOURCES)
    list(FILTER generated INCLUDE REGEX "_inspeqt/[^/]*$")
    if(generated)
        set_source_files_properties(${generated} TARGET_DIRECTORY ${target} PROPERTIES ${ARGN})
    endif()
endfunction()

# Compiles those files together. Reflect a header before any that includes it, or the compiler will
# not check its annotations.
function(inspeqt_group_generated target)
    inspeqt_set_generated_properties(${target} SKIP_UNITY_BUILD_INCLUSION OFF UNITY_GROUP reflected)
endfunction()

# Lets a target include the core's private headers, as in "types/access.h".
function(inspeqt_use_core_internals target)
    target_include_directories(${target} PRIVATE "${Inspeqt_SOURCE_DIR}/reflection")
endfunction()

# Adds Inspeqt::<name>, whose public headers are in the folder "include" beside the caller.
function(inspeqt_add_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILE" "SOURCES;FOLDERS")
    set(target Inspeqt${name})
    string(TOUPPER ${name} upper)
    add_library(${target} ${arg_SOURCES})
    inspeqt_add_folders(${target} ${arg_FOLDERS})
    add_library(Inspeqt::${name} ALIAS ${target})
    inspeqt_configure_target(${target} PRECOMPILE ${arg_PRECOMPILE})
    inspeqt_use_core_internals(${target})
    # To a parent project these are system headers, as the installed ones would be.
    set(system SYSTEM)
    if(Inspeqt_IS_TOP_LEVEL OR INSPEQT_WARNINGS_AS_ERRORS)
        set(system "")
    endif()
    target_include_directories(${target} ${system} PUBLIC
        "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
        "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    if(BUILD_SHARED_LIBS)
        set(visibility hidden)
        # Lets the library inline its own exported functions.
        target_compile_options(${target} PRIVATE
            $<$<AND:$<PLATFORM_ID:Linux>,$<NOT:$<CONFIG:Debug>>>:-fno-semantic-interposition>)
    else()
        # Where a program and its shared libraries each link the archive, ELF then merges the copies.
        set(visibility default)
        target_compile_definitions(${target} PUBLIC IQ_STATIC)
    endif()
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        DEFINE_SYMBOL IQ_BUILDING_${upper}
        CXX_VISIBILITY_PRESET ${visibility}
        VISIBILITY_INLINES_HIDDEN ON
        POSITION_INDEPENDENT_CODE ON
        VERSION ${Inspeqt_VERSION}
        SOVERSION ${Inspeqt_VERSION_MAJOR})
    inspeqt_install_target(${target} ${name})
    if(INSPEQT_INSTALL)
        install(DIRECTORY include/ TYPE INCLUDE)
    endif()
endfunction()

# Installs a library or a program so that it runs from any prefix. With a component, find_package
# offers it as a part of that.
function(inspeqt_install_target target)
    if(NOT INSPEQT_INSTALL)
        return()
    endif()
    set(origin $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
    file(RELATIVE_PATH libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(${target} PROPERTIES
        INSTALL_RPATH "${origin};${origin}/${libraries}"
        INSTALL_RPATH_USE_LINK_PATH ON)
    if(ARGC GREATER 1)
        install(TARGETS ${target} EXPORT Inspeqt${ARGV1}Targets)
        set_property(GLOBAL APPEND PROPERTY INSPEQT_COMPONENTS ${ARGV1})
    else()
        install(TARGETS ${target})
    endif()
endfunction()
