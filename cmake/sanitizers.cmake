# The builds of scripts/sanitize and scripts/fuzz, which need clang. Any other build ignores this.

set(PARLEY_SANITIZER "" CACHE STRING "address (with undefined behaviour), thread, or nothing")
if(NOT PARLEY_SANITIZER)
  return()
elseif(PARLEY_SANITIZER STREQUAL "address")
  set(sanitize -fsanitize=address,undefined -fno-sanitize-recover=all)
elseif(PARLEY_SANITIZER STREQUAL "thread")
  set(sanitize -fsanitize=thread)
else()
  message(FATAL_ERROR "PARLEY_SANITIZER is address or thread, not ${PARLEY_SANITIZER}")
endif()

# Compiling takes longer than the tests do, so nothing is optimised. RE2 asks for -pthread, and
# the precompiled header must agree.
add_compile_options(${sanitize} -O0 -gline-tables-only -fPIC -pthread -D_GLIBCXX_ASSERTIONS)
add_link_options(${sanitize} -fuse-ld=lld-19)

# Most of a file's time would go to these. The ordinary build is what finds a missing include.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/common_headers.cpp CONTENT "")
add_library(common_headers OBJECT ${PROJECT_BINARY_DIR}/common_headers.cpp)
target_precompile_headers(common_headers PRIVATE ${CMAKE_CURRENT_LIST_DIR}/common_headers.hpp)

function(parley_instrument folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  list(FILTER targets EXCLUDE REGEX "^(common_headers|parley_keeper)$")
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "UTILITY")
      continue()
    endif()
    target_precompile_headers(${target} REUSE_FROM common_headers)
    # What guides the fuzzers. It would only slow the rest down.
    if(PARLEY_SANITIZER STREQUAL "address" AND
        target MATCHES "^parley_(accounts|base|contest|formats|games|protocol|task)$")
      target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
    endif()
  endforeach()
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner ${folders})
    parley_instrument(${inner})
  endforeach()
endfunction()
cmake_language(DEFER CALL parley_instrument ${PROJECT_SOURCE_DIR})
