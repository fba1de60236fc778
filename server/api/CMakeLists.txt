parley_library(api USES play season similarity submissions LINKS PkgConfig::sodium spdlog::spdlog)
