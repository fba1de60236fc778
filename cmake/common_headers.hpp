// Precompiled for the sanitizers' builds.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <sstream>
#include <thread>
#include <variant>

// So that the templates behind these are instantiated once, here.
inline std::string instantiate_common_templates() {
  const nlohmann::json json = {{"a", nlohmann::json::parse(std::string())}};
  return fmt::format("{}", json.dump());
}
