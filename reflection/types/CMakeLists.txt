target_sources(InspeqtReflection PRIVATE
    metadata.cpp
    names.cpp
    result.cpp
)
