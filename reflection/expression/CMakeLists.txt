target_sources(InspeqtReflection PRIVATE
    lexer.cpp
    parser.cpp
)
