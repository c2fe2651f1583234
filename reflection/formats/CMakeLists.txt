if(NOT INSPEQT_RAPIDJSON_INCLUDE_DIR)
    message(FATAL_ERROR "Inspeqt::Formats needs RapidJSON (Debian: rapidjson-dev). "
        "Install it, set INSPEQT_RAPIDJSON_INCLUDE_DIR, or turn INSPEQT_BUILD_FORMATS off.")
endif()

inspeqt_add_library(Formats PRECOMPILE STD SOURCES
    elementmatching.cpp
    elementtracking.cpp
    json.cpp
    jsondocument.cpp
    jsonfunctions.cpp
    jsongaps.cpp
    jsonitem.cpp
    jsonparser.cpp
    jsonreading.cpp
    jsonstyle.cpp
    jsontree.cpp
    jsontypes.cpp
    jsonview.cpp
    jsonwriter.cpp
    listing.cpp
    memberclaims.cpp
    objectlimit.cpp
    origin.cpp
    readinglog.cpp
    referencecheck.cpp
    typedfile.cpp
    typedreader.cpp
    typedwriter.cpp
    unreflected.cpp)
target_include_directories(InspeqtFormats SYSTEM PRIVATE "${INSPEQT_RAPIDJSON_INCLUDE_DIR}")
target_link_libraries(InspeqtFormats PUBLIC Inspeqt::Reflection)

add_subdirectory(schema)
add_subdirectory(tables)
