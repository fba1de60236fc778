file(GLOB sources CONFIGURE_DEPENDS *.cpp)
parley_library(judge ${sources})
target_link_libraries(parley_judge
  PUBLIC parley::game parley::package parley::runner
  PRIVATE PkgConfig::seccomp spdlog::spdlog Threads::Threads)
