add_executable(parley_client
  common.cpp json_input.cpp main.cpp play_command.cpp progress_line.cpp report_view.cpp
  tasks_command.cpp)
set_target_properties(parley_client PROPERTIES OUTPUT_NAME parley)
target_link_libraries(parley_client PRIVATE parley::adapter parley::sdk CLI11::CLI11 fmt::fmt)
set_source_files_properties(main.cpp PROPERTIES
  COMPILE_DEFINITIONS PARLEY_VERSION="${PROJECT_VERSION}")
