parley_library(cluster USES submissions
  LINKS Boost::headers OpenSSL::Crypto PkgConfig::nats spdlog::spdlog)
target_compile_definitions(parley_cluster PRIVATE PARLEY_VERSION="${PROJECT_VERSION}")
