target_sources(InspeqtReflection PRIVATE
    runtimecontainers.cpp
    runtimetype.cpp
    typechecks.cpp
    typedraft.cpp
    wrapper.cpp
)
