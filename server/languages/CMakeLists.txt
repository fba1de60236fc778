parley_library(languages USES sandbox LINKS PkgConfig::re2 tomlplusplus::tomlplusplus)
file(GLOB stubs CONFIGURE_DEPENDS stubs/*.*)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.toml)
parley_embed(parley_languages ${stubs} ${files})

# The rows of list.cpp: the name and the text of each language's file.
list(TRANSFORM files REPLACE ".+" "{\"\\0\",\n#include \"server/languages/\\0.inc\"\n},\n")
list(JOIN files "" rows)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/language_files.inc CONTENT "${rows}")
