parley_tests(parley::sdk)
add_dependencies(sdk_tests parley_server)
set_source_files_properties(client_test.cpp PROPERTIES
  COMPILE_DEFINITIONS SERVER_PROGRAM="$<TARGET_FILE:parley_server>")
