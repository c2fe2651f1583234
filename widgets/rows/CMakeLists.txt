target_sources(InspeqtWidgets PRIVATE
    buttons.cpp
    document.cpp
    listing.cpp
    marks.cpp
    matches.cpp
    members.cpp
    parts.cpp
    plainscan.cpp
    row.cpp
    rowmodel.cpp
    rowtext.cpp
    search.cpp
    sections.cpp
    summary.cpp
    values.cpp
    viewstate.cpp
)
