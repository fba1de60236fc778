add_executable(parley_server
  built_in_solutions.cpp check.cpp comparison.cpp doctor.cpp main.cpp results.cpp serve.cpp)
target_sources(parley_server PRIVATE contest_commands.cpp contest_desk.cpp contest_files.cpp)
target_sources(parley_server PRIVATE users.cpp)
set_target_properties(parley_server PROPERTIES OUTPUT_NAME parley-server)
target_compile_definitions(parley_server PRIVATE PARLEY_VERSION="${PROJECT_VERSION}")
target_link_libraries(parley_server PRIVATE parley::net parley::tasks CLI11::CLI11 spdlog::spdlog)

# `check` needs no checkout: built_in_solutions.inc has a row {task, folder, name, text} for each.
set(solutions_root ${PROJECT_SOURCE_DIR}/client/solutions)
file(GLOB solutions CONFIGURE_DEPENDS RELATIVE ${solutions_root} ${solutions_root}/*/*/*)
list(FILTER solutions INCLUDE REGEX "/[^./][^/]*\\.(c|cpp|java|py)$")
set(rows "")
foreach(path ${solutions})
  parley_embed(parley_server ${solutions_root}/${path})
  string(REPLACE "/" "\", \"" parts ${path})
  string(APPEND rows "{\"${parts}\",\n#include \"client/solutions/${path}.inc\"\n},\n")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/built_in_solutions.inc CONTENT "@rows@" @ONLY)
