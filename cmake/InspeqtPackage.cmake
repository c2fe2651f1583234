# Installs what find_package(Inspeqt) reads.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Inspeqt")

get_property(INSPEQT_COMPONENTS GLOBAL PROPERTY INSPEQT_COMPONENTS)
list(REMOVE_DUPLICATES INSPEQT_COMPONENTS)
foreach(component IN LISTS INSPEQT_COMPONENTS)
    install(EXPORT Inspeqt${component}Targets NAMESPACE Inspeqt:: DESTINATION "${package_dir}")
endforeach()

configure_file(cmake/InspeqtConfig.cmake.in InspeqtConfig.cmake @ONLY)
write_basic_package_version_file(InspeqtConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES
    "${PROJECT_BINARY_DIR}/InspeqtConfig.cmake"
    "${PROJECT_BINARY_DIR}/InspeqtConfigVersion.cmake"
    cmake/InspeqtReflect.cmake
    DESTINATION "${package_dir}")
