# inspeqt_reflect(<target> HEADERS <header>...)
#
# Runs inspeqt-gen on each header and compiles the result into the target, which must link
# Inspeqt::Reflection or a library above it. Relative paths start at the calling directory.
# When cross-compiling, set INSPEQT_HOST_GENERATOR to an inspeqt-gen that runs on the build machine.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# Nothing refers to a registration, so a linker would leave it out of whatever links the target.
function(_inspeqt_keep_registration target type anchor)
    if(MSVC)
        set(prefix "")
        if(CMAKE_SIZEOF_VOID_P EQUAL 4)
            set(prefix _)
        endif()
        set(option "LINKER:/INCLUDE:${prefix}${anchor}")
    elseif(APPLE OR (WIN32 AND CMAKE_SIZEOF_VOID_P EQUAL 4))
        set(option "LINKER:-u,_${anchor}")
    elseif(type STREQUAL "SHARED_LIBRARY" AND NOT WIN32)
        # To --as-needed, a symbol that only the command line asks for is no need.
        set(library "$<TARGET_LINKER_FILE:$<TARGET_NAME:${target}>>")
        set(option "LINKER:--push-state,--no-as-needed,${library},--pop-state")
    else()
        set(option "LINKER:-u,${anchor}")
    endif()
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS "${option}")
endfunction()

# A process has one registry only if all its parts share one core.
function(_inspeqt_check_core target type)
    get_target_property(core Inspeqt::Reflection TYPE)
    if(NOT core STREQUAL "STATIC_LIBRARY")
        return()
    endif()
    string(CONCAT problem "inspeqt_reflect: Inspeqt is static, so ${target} would register its "
        "types in a copy of its own, where the program that loads it cannot find them. Build "
        "Inspeqt with BUILD_SHARED_LIBS=ON.")
    if(type STREQUAL "MODULE_LIBRARY")
        message(FATAL_ERROR "${problem}")
    elseif(type STREQUAL "SHARED_LIBRARY" AND (WIN32 OR APPLE))
        message(AUTHOR_WARNING "${problem}")
    endif()
endfunction()

# A module that is loaded again must not find the statics of its former self.
function(_inspeqt_isolate_module target)
    set_target_properties(${target} PROPERTIES
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
    if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
        # Descriptors point into its code for ever, so a host's dlclose() must leave that in place.
        target_link_options(${target} PRIVATE "LINKER:-z,nodelete")
    endif()
endfunction()

function(_inspeqt_reflect_header target type header)
    get_target_property(source_dir ${target} SOURCE_DIR)
    get_target_property(binary_dir ${target} BINARY_DIR)
    file(RELATIVE_PATH relative "${source_dir}" "${header}")
    string(MD5 id "${target}/${relative}")
    string(SUBSTRING ${id} 0 12 id)
    cmake_path(GET header STEM stem)
    string(MAKE_C_IDENTIFIER "${stem}" stem)
    set(folder "${binary_dir}/${target}_inspeqt")
    set(output "${folder}/${stem}_${id}.cpp")

    set(anchor_arguments "")
    if(type MATCHES "^(STATIC|SHARED|OBJECT)_LIBRARY$")
        set(anchor_arguments --anchor inspeqt_${stem}_${id})
        _inspeqt_keep_registration(${target} ${type} inspeqt_${stem}_${id})
    endif()
    set(generator Inspeqt::Generator)
    if(INSPEQT_HOST_GENERATOR)
        set(generator "${INSPEQT_HOST_GENERATOR}")
    endif()
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND "${generator}" "${header}" -o "${output}" ${anchor_arguments}
        DEPENDS "${header}" "${generator}"
        COMMENT "Reflecting ${relative}"
        VERBATIM)
    if(NOT binary_dir STREQUAL CMAKE_CURRENT_BINARY_DIR)
        # A custom command serves only the targets of its own directory.
        add_custom_target(${target}_inspeqt_${id} DEPENDS "${output}")
        add_dependencies(${target} ${target}_inspeqt_${id})
    endif()
    target_sources(${target} PRIVATE "${output}")
    # The generated file checks the header's annotations, so nothing may include the header before it.
    set_source_files_properties("${output}" TARGET_DIRECTORY ${target} PROPERTIES
        GENERATED ON
        SKIP_AUTOGEN ON
        SKIP_PRECOMPILE_HEADERS ON
        SKIP_UNITY_BUILD_INCLUSION ON)
    if(MSVC)
        set_property(SOURCE "${output}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS /bigobj)
    endif()
endfunction()

function(inspeqt_reflect target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" HEADERS)
    if(NOT TARGET "${target}" OR NOT arg_HEADERS OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Write inspeqt_reflect(<existing target> HEADERS <header>...).")
    endif()
    get_target_property(original ${target} ALIASED_TARGET)
    if(original)
        set(target ${original})
    endif()
    get_target_property(type ${target} TYPE)
    get_target_property(imported ${target} IMPORTED)
    if(imported OR type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
        message(FATAL_ERROR "inspeqt_reflect: ${target} compiles nothing. Name an executable, or a "
            "static, shared, module or object library of this project.")
    endif()

    get_property(known TARGET ${target} PROPERTY _INSPEQT_HEADERS)
    if(NOT known)
        _inspeqt_check_core(${target} ${type})
        if(type STREQUAL "MODULE_LIBRARY")
            _inspeqt_isolate_module(${target})
        endif()
    endif()
    foreach(header IN LISTS arg_HEADERS)
        cmake_path(ABSOLUTE_PATH header NORMALIZE)
        if(NOT header IN_LIST known)
            list(APPEND known "${header}")
            _inspeqt_reflect_header(${target} ${type} "${header}")
        endif()
    endforeach()
    set_property(TARGET ${target} PROPERTY _INSPEQT_HEADERS "${known}")
endfunction()

cmake_policy(POP)
