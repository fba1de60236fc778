add_subdirectory(adapter)
add_subdirectory(sdk)
add_subdirectory(cli)
add_subdirectory(web)
