file(GLOB sources CONFIGURE_DEPENDS *.cpp)
parley_library(protocol ${sources})
target_link_libraries(parley_protocol PUBLIC nlohmann_json::nlohmann_json PRIVATE fmt::fmt)
