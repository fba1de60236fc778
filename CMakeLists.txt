cmake_minimum_required(VERSION 3.25)
project(parley VERSION 0.1.0 DESCRIPTION "A judge for interactive programming tasks" LANGUAGES CXX)

option(PARLEY_TESTS "Build the tests" ON)

include(GNUInstallDirs)
include(cmake/targets.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

add_subdirectory(protocol)
add_subdirectory(runner)
add_subdirectory(server)
add_subdirectory(client)
include(cmake/install.cmake)

if(PARLEY_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
