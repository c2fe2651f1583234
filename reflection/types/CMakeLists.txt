target_sources(InspeqtReflection PRIVATE
    literals.cpp
    metadata.cpp
    names.cpp
    result.cpp
    specifierkeys.cpp
    specifiers.cpp
)
