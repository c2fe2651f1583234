target_sources(InspeqtReflection PRIVATE
    binding.cpp
    buttons.cpp
    calls.cpp
    completion.cpp
    description.cpp
    editor.cpp
    effects.cpp
    events.cpp
    frame.cpp
    function.cpp
    functionregistry.cpp
    library.cpp
    parameterblock.cpp
    script.cpp
    scriptcalls.cpp
    scriptmachine.cpp
)
