# The settings that all of Parley's targets share, and the functions that declare one.

option(PARLEY_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
# Optimising is most of a build, so only the folders that every move passes through get all of it.
set(parley_hot_targets parley_protocol parley_task parley_games parley_play parley_net)
set(parley_quick_options
  "$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O1;-fno-inline-functions-called-once>")

# Most of a file's time goes to the libraries' templates, so each folder is compiled as one file.
option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(PARLEY_CCACHE ccache)
if(PARLEY_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${PARLEY_CCACHE})
endif()

# Designated initializers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(PARLEY_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

# Gives a target the sources of the current folder, and lets them include the headers of the folders
# in USES and of all that those use. Each must be declared earlier, so dependencies point one way.
function(parley_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS;EXCEPT")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.hpp)
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "^${CMAKE_CURRENT_SOURCE_DIR}/${arg_EXCEPT}/")
  endif()
  target_sources(${target} PRIVATE ${files})
  if(target IN_LIST parley_hot_targets)
    # Otherwise position-independent code may not inline the functions of its own file.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  else()
    target_compile_options(${target} PRIVATE "${parley_quick_options}")
  endif()

  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR}
    OUTPUT_VARIABLE allowed)
  foreach(used ${arg_USES})
    get_target_property(folders parley_${used} PARLEY_FOLDERS)
    list(APPEND allowed ${folders})
    target_link_libraries(${target} PUBLIC parley::${used})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(${target} PROPERTIES PARLEY_FOLDERS "${allowed}")
  target_link_libraries(${target} PRIVATE ${arg_LINKS})

  add_custom_command(OUTPUT includes_checked
    COMMAND ${CMAKE_COMMAND} "-Dfiles=${files}" "-Dallowed=${allowed}"
      -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch includes_checked
    DEPENDS ${files} COMMENT "Checking what ${target} includes" VERBATIM)
  add_custom_target(${target}_includes DEPENDS includes_checked)
  add_dependencies(check_includes ${target}_includes)
endfunction()
add_custom_target(check_includes ALL)

# parley_library(NAME [USES name...] [LINKS library...] [EXCEPT subfolder]) makes the current folder
# the library parley_NAME, also known as parley::NAME.
function(parley_library name)
  add_library(parley_${name} STATIC)
  add_library(parley::${name} ALIAS parley_${name})
  set_target_properties(parley_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(parley_${name} PUBLIC cxx_std_20)
  target_include_directories(parley_${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/parley>)
  parley_folder(parley_${name} ${ARGN})
endfunction()

# parley_embed(TARGET file...) lets TARGET write `#include "PATH.inc"` for a string literal that
# holds the text file PATH, given from the project's root. The programs then need no data files.
function(parley_embed target)
  foreach(file ${ARGN})
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${path}.inc
      CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
endfunction()
