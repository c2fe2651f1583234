if(NOT INSPEQT_RAPIDJSON_INCLUDE_DIR)
    message(FATAL_ERROR "Inspeqt::Formats needs RapidJSON (Debian: rapidjson-dev). "
        "Install it, set INSPEQT_RAPIDJSON_INCLUDE_DIR, or turn INSPEQT_BUILD_FORMATS off.")
endif()
if(NOT INSPEQT_PCRE2_INCLUDE_DIR OR NOT INSPEQT_PCRE2_LIBRARY)
    message(FATAL_ERROR "Inspeqt::Formats needs PCRE2 (Debian: libpcre2-dev). Install it, set "
        "INSPEQT_PCRE2_INCLUDE_DIR and INSPEQT_PCRE2_LIBRARY, or turn INSPEQT_BUILD_FORMATS off.")
endif()

inspeqt_add_library(Formats PRECOMPILE STD FOLDERS
    json binding schema schema/patterns schema/editing tables .)
target_include_directories(InspeqtFormats SYSTEM PRIVATE
    "${INSPEQT_RAPIDJSON_INCLUDE_DIR}" "${INSPEQT_PCRE2_INCLUDE_DIR}")
# Once installed, a static Formats has its package look for PCRE2 again.
target_link_libraries(InspeqtFormats
    PUBLIC Inspeqt::Reflection
    PRIVATE "$<BUILD_INTERFACE:${INSPEQT_PCRE2_LIBRARY}>" $<INSTALL_INTERFACE:Inspeqt::Pcre2>)
if(INSPEQT_PCRE2_LIBRARY MATCHES "(static[^/]*|[^l]\\.a)$")
    target_compile_definitions(InspeqtFormats PRIVATE PCRE2_STATIC)
endif()
