parley_library(protocol
  client_messages.cpp expectation.cpp fields.cpp json.cpp ledger.cpp lines.cpp manifest.cpp report.cpp server_messages.cpp table.cpp text.cpp
  text_messages.cpp verdict.cpp)
target_link_libraries(parley_protocol PUBLIC nlohmann_json::nlohmann_json PRIVATE fmt::fmt)
