add_executable(parley_server main.cpp results.cpp serve.cpp)
set_target_properties(parley_server PROPERTIES OUTPUT_NAME parley-server)
target_compile_definitions(parley_server PRIVATE PARLEY_VERSION="${PROJECT_VERSION}")
target_link_libraries(parley_server PRIVATE parley::net parley::tasks CLI11::CLI11 spdlog::spdlog)
