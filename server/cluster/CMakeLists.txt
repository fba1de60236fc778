parley_library(cluster USES submissions
  LINKS Boost::headers Boost::url OpenSSL::Crypto PkgConfig::nats PkgConfig::re2
    PkgConfig::sodium spdlog::spdlog)
target_compile_definitions(parley_cluster PRIVATE PARLEY_VERSION="${PROJECT_VERSION}")
