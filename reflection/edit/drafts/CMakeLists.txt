target_sources(InspeqtReflection PRIVATE
    alignment.cpp
    following.cpp
    identities.cpp
    piece.cpp
    reshaping.cpp
    sourcewriter.cpp
    steptrace.cpp
    trackedwrite.cpp
    treediff.cpp
    versions.cpp
)
