if(NOT INSPEQT_PCRE2_INCLUDE_DIR OR NOT INSPEQT_PCRE2_LIBRARY)
    message(FATAL_ERROR "Inspeqt::Formats needs PCRE2 (Debian: libpcre2-dev). Install it, set "
        "INSPEQT_PCRE2_INCLUDE_DIR and INSPEQT_PCRE2_LIBRARY, or turn INSPEQT_BUILD_FORMATS off.")
endif()

target_sources(InspeqtFormats PRIVATE
    assertions.cpp
    branches.cpp
    childevaluation.cpp
    compiler.cpp
    description.cpp
    evaluation.cpp
    exactvalue.cpp
    faults.cpp
    forms.cpp
    jsonschema.cpp
    jsontext.cpp
    metaschema.cpp
    pattern.cpp
    patterncharacters.cpp
    patternproperties.cpp
    patternsyntax.cpp
    reading.cpp
    references.cpp
    schemaguide.cpp
    secrecy.cpp
    skeleton.cpp
    typeschema.cpp
    validator.cpp
    verdict.cpp)
target_include_directories(InspeqtFormats SYSTEM PRIVATE "${INSPEQT_PCRE2_INCLUDE_DIR}")
# Once installed, a static Formats has its package look for the library again.
target_link_libraries(InspeqtFormats PRIVATE
    "$<BUILD_INTERFACE:${INSPEQT_PCRE2_LIBRARY}>" $<INSTALL_INTERFACE:Inspeqt::Pcre2>)
if(INSPEQT_PCRE2_LIBRARY MATCHES "(static[^/]*|[^l]\\.a)$")
    target_compile_definitions(InspeqtFormats PRIVATE PCRE2_STATIC)
endif()
