# find_package(parley) gives parley::sdk, the client library, and parley::protocol.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(Boost 1.81 COMPONENTS url)
find_dependency(fmt)
find_dependency(nlohmann_json 3.11)
find_dependency(OpenSSL)

include(${CMAKE_CURRENT_LIST_DIR}/parley-targets.cmake)
