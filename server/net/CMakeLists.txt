parley_library(net
  addresses.cpp api/results.cpp api/status.cpp api/tasks.cpp connection.cpp conversation.cpp
  http.cpp http_connection.cpp live_suite.cpp lobby.cpp metrics.cpp player.cpp player_suites.cpp
  recorder.cpp
  router.cpp seat.cpp server.cpp websocket_connection.cpp)
target_link_libraries(parley_net
  PUBLIC parley::store PRIVATE Boost::headers Boost::url spdlog::spdlog Threads::Threads)
# Without this, calls that take an error code also return it, and the linter wants both checked.
target_compile_definitions(parley_net PRIVATE BOOST_ASIO_NO_DEPRECATED)
