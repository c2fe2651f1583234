# The manual quotes these files and the examples; PageTest checks that it quotes them exactly.
inspeqt_add_test(docs PCH none
    FOLDERS .
    EXCEPT vectorsnippettest.cpp
    LIBRARIES Inspeqt::Widgets Inspeqt::Formats
    REFLECT lamp.h subjects.h)
add_dependencies(tst_docs inspeqt)
target_compile_definitions(tst_docs PRIVATE
    IQ_SOURCE_DIR="${Inspeqt_SOURCE_DIR}"
    IQ_PROGRAM="$<TARGET_FILE:inspeqt>")
# The manual is written for Qt's defaults.
target_compile_options(tst_docs PRIVATE -UQT_NO_CAST_FROM_ASCII)

find_package(glm QUIET)
find_package(Eigen3 QUIET)
if(TARGET glm::glm AND TARGET Eigen3::Eigen)
    target_sources(tst_docs PRIVATE vectorsnippettest.cpp)
    target_link_libraries(tst_docs PRIVATE glm::glm Eigen3::Eigen)
    inspeqt_reflect(tst_docs HEADERS rig.h)
    inspeqt_group_generated(tst_docs)
endif()

if(BUILD_SHARED_LIBS)
    add_library(lamps MODULE)
    target_link_libraries(lamps PRIVATE Inspeqt::Reflection)
    inspeqt_reflect(lamps HEADERS lamp.h)
    add_dependencies(tst_docs lamps)
    target_compile_definitions(tst_docs PRIVATE IQ_LAMPS="$<TARGET_FILE:lamps>")
endif()
