target_sources(InspeqtFormats PRIVATE
    csvlayout.cpp
    csvtable.cpp
    inference.cpp
    jsontable.cpp
    openinteger.cpp
    strayrows.cpp
    tablecolumns.cpp
    tabledocument.cpp
    tablefile.cpp
    tableloading.cpp
    tablesaving.cpp
)
