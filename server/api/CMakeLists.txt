parley_library(api USES cluster play season similarity LINKS PkgConfig::sodium spdlog::spdlog)
