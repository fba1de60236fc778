add_subdirectory(adapter)
add_subdirectory(sdk)
