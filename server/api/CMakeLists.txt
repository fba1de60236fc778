parley_library(api USES play season submissions LINKS PkgConfig::sodium spdlog::spdlog)
