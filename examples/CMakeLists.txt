# An example's own CMake file is for copying, so the project's warnings, and what makes its
# build quick, are turned on here.
foreach(example minimal custom_editors widget_spy level_editor live_tuning settings_dialog runtime_types)
    add_subdirectory(${example})
    get_directory_property(targets DIRECTORY ${example} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        inspeqt_configure_target(${target})
        inspeqt_use_shared_pch(${target} inspeqt_widgets_pch)
        set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE BATCH)
    endforeach()
endforeach()
