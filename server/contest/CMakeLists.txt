file(GLOB sources CONFIGURE_DEPENDS *.cpp)
parley_library(contest ${sources})
target_link_libraries(parley_contest PUBLIC parley::package parley::store PRIVATE PkgConfig::sodium spdlog::spdlog)
target_link_libraries(parley_contest PRIVATE
  date::date-tz PkgConfig::archive tomlplusplus::tomlplusplus)
target_link_libraries(parley_contest PRIVATE PkgConfig::icu ${CSV_LIBRARY})
