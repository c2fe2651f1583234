target_sources(InspeqtWidgets PRIVATE
    listing.cpp
    members.cpp
    parts.cpp
    plainscan.cpp
    row.cpp
    rowmodel.cpp
    rowtext.cpp
    search.cpp
    values.cpp
    viewstate.cpp
)
