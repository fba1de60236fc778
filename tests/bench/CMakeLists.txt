# Beside the server, since a sandbox looks for parley-keeper there.
add_executable(bench_costs support/costs.cpp)
target_link_libraries(bench_costs PRIVATE parley::judge parley::games)

add_executable(bench_echo support/echo.cpp)
target_include_directories(bench_echo PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(bench_echo PRIVATE Boost::headers Threads::Threads)

add_executable(bench_stand_ins support/stand_ins.cpp)
target_link_libraries(bench_stand_ins PRIVATE parley::cluster parley::games spdlog::spdlog)
