target_sources(InspeqtWidgets PRIVATE
    stamp.cpp
    textlines.cpp
    theme.cpp
)
