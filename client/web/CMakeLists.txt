# The bundler comes from npm, which CMake does not run: scripts/build does.
find_program(PARLEY_NODE node)
if(NOT PARLEY_NODE OR NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/esbuild)
  message(WARNING "The browser client is left out. Run scripts/build, or `npm ci` and CMake again.")
  return()
endif()

set(folder ${PROJECT_BINARY_DIR}/share/parley/web)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* locales/*.po)
add_custom_command(OUTPUT ${folder}/index.html
  COMMAND ${PARLEY_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.mjs ${folder}
  DEPENDS ${sources} bundle.mjs messages/catalogues.mjs
    ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling the browser client")
add_custom_target(parley_web ALL DEPENDS ${folder}/index.html)
