# Installs what find_package(Inspeqt) reads, and the licence.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Inspeqt")

get_property(INSPEQT_COMPONENTS GLOBAL PROPERTY INSPEQT_COMPONENTS)
list(REMOVE_DUPLICATES INSPEQT_COMPONENTS)
foreach(component IN LISTS INSPEQT_COMPONENTS)
    install(EXPORT Inspeqt${component}Targets NAMESPACE Inspeqt:: DESTINATION "${package_dir}")
endforeach()

set(INSPEQT_NEEDS_PCRE2 OFF)
if(INSPEQT_BUILD_FORMATS AND NOT BUILD_SHARED_LIBS)
    set(INSPEQT_NEEDS_PCRE2 ON)
    cmake_path(GET INSPEQT_PCRE2_LIBRARY FILENAME INSPEQT_PCRE2_FILE)
    cmake_path(GET INSPEQT_PCRE2_LIBRARY PARENT_PATH INSPEQT_PCRE2_FOLDER)
endif()

configure_file(cmake/InspeqtConfig.cmake.in InspeqtConfig.cmake @ONLY)
write_basic_package_version_file(InspeqtConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    "${PROJECT_BINARY_DIR}/InspeqtConfig.cmake"
    "${PROJECT_BINARY_DIR}/InspeqtConfigVersion.cmake"
    cmake/InspeqtReflect.cmake
    DESTINATION "${package_dir}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/inspeqt" RENAME copyright)
