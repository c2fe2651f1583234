# What cpack makes: one package with the application, the libraries, their headers and the header tool.

set(CPACK_PACKAGE_NAME inspeqt)
set(CPACK_PACKAGE_VENDOR Inspeqt)
set(CPACK_PACKAGE_CONTACT "Inspeqt maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Inspeqt shows annotated C++ structs and QObjects in a property editor on Qt 6,
with categories, search, multi-selection, undo, tables and JSON files.

This package holds the libraries, their headers, the header tool, the CMake
package and an application that edits JSON and CSV files.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build/")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(CPACK_GENERATOR DEB)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.22), g++ | c++-compiler")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# dpkg-shlibdeps finds what it takes to run. The rest is what it takes to build with the libraries.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(needs "")
if(INSPEQT_BUILD_QT)
    list(APPEND needs "qt6-base-dev (>= ${Qt6_VERSION_MAJOR}.${Qt6_VERSION_MINOR})")
endif()
if(INSPEQT_NEEDS_PCRE2)
    list(APPEND needs libpcre2-dev)
endif()
list(JOIN needs ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
