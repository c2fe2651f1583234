set(left_out "")
if(MSVC)
    set(left_out ancestortest.cpp unseentest.cpp)
endif()
inspeqt_add_test(generator
    FOLDERS .
    EXCEPT ${left_out}
    SOURCES headers/qobject.h
    LIBRARIES Inspeqt::Qt
    REFLECT headers/accessors.h headers/bases.h headers/conditions.h headers/functions.h
        headers/heads.h headers/heroes.h headers/ancestors.h headers/qobject.h headers/syntax.h)
inspeqt_use_core_internals(tst_generator)
target_compile_definitions(tst_generator PRIVATE
    IQ_GENERATOR_PATH="$<TARGET_FILE:inspeqt-gen>"
    IQ_COMPILER_PATH="${CMAKE_CXX_COMPILER}"
    IQ_INCLUDE_PATH="${Inspeqt_SOURCE_DIR}/reflection/include")
# Each of these has to do with what its own header shows.
inspeqt_set_generated_properties(tst_generator SKIP_UNITY_BUILD_INCLUSION ON)
