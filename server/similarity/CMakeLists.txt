parley_library(similarity USES sandbox)

# The bundler and the libraries come from npm, which CMake does not run: scripts/build does.
find_program(PARLEY_NODE node)
if(NOT PARLEY_NODE OR NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/@dodona/dolos-core)
  message(WARNING "`contest similar` is left out. Run scripts/build, or `npm ci` and CMake again.")
  return()
endif()

set(bundle ${PROJECT_BINARY_DIR}/share/parley/similarity.cjs)
file(GLOB sources CONFIGURE_DEPENDS program/*.mjs)
add_custom_command(OUTPUT ${bundle}
  COMMAND ${PARLEY_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${bundle}
  DEPENDS ${sources} bundle.mjs ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling the program that compares uploads")
add_custom_target(parley_similarity_program DEPENDS ${bundle})
add_dependencies(parley_similarity parley_similarity_program)
install(FILES ${bundle} DESTINATION share/parley COMPONENT programs)
