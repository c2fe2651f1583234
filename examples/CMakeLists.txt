add_subdirectory(minimal)
add_subdirectory(custom_editors)
add_subdirectory(widget_spy)
