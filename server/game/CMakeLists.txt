parley_library(game
  local_referee.cpp practice.cpp random.cpp scoring.cpp session.cpp transcript.cpp)
target_link_libraries(parley_game PUBLIC parley::protocol fmt::fmt PRIVATE PkgConfig::sodium)
