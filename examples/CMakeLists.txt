# An example's own CMake file is for copying, so the project's warnings are turned on here.
foreach(example minimal custom_editors widget_spy level_editor live_tuning settings_dialog runtime_types)
    add_subdirectory(${example})
    get_directory_property(targets DIRECTORY ${example} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        inspeqt_configure_target(${target})
    endforeach()
endforeach()
