target_sources(InspeqtReflection PRIVATE
    cellnumbers.cpp
    clipboardcells.cpp
    datatable.cpp
    deadhandles.cpp
    delimited.cpp
    piece.cpp
    piecereader.cpp
    piecewriter.cpp
    rowfunctions.cpp
    rowloader.cpp
    rownames.cpp
    rowstore.cpp
    rowstype.cpp
)
