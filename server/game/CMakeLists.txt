parley_library(game
  catalog.cpp clock.cpp local_referee.cpp practice.cpp random.cpp record.cpp replay.cpp
  scoring.cpp session.cpp task.cpp transcript.cpp)
target_link_libraries(parley_game PUBLIC parley::protocol fmt::fmt PRIVATE PkgConfig::sodium)
