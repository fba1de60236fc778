# A project of its own, built against an installed Parley.
cmake_minimum_required(VERSION 3.25)
project(parley_example LANGUAGES CXX)

find_package(parley REQUIRED)

add_executable(parley_example main.cpp)
target_link_libraries(parley_example PRIVATE parley::sdk)
