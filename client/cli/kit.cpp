#include "client/cli/kit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "client/cli/output.hpp"

namespace parley::cli {
namespace {

std::string plain_name(const std::string& name) {
  std::string plain = std::filesystem::path(name).filename().string();
  plain.erase(0, plain.find_first_not_of('.'));
  return plain;
}

base::SourceFile kit_file(const protocol::Json& file) {
  return {plain_name(file.at("name")), file.at("text")};
}

std::vector<base::SourceFile> kit_files(const protocol::Json& starter, const char* list) {
  std::vector<base::SourceFile> files;
  for (const protocol::Json& file : starter.value(list, protocol::Json::array()))
    files.push_back(kit_file(file));
  return files;
}

}  // namespace

Kit fetch_kit(const ServerTarget& target, const sdk::Task& task,
              const languages::Language* language, const std::vector<std::string>& preferred) {
  std::vector<protocol::Json> starters = sdk::starters(target.server(), task.manifest.id);
  std::ranges::stable_partition(starters, [&](const protocol::Json& starter) {
    return std::ranges::count(preferred, starter.at("language").get<std::string>()) > 0;
  });
  std::vector<std::string> titles;
  for (const protocol::Json& starter : starters) {
    titles.push_back(starter.at("title"));
    if (language != nullptr && starter.at("language").get<std::string>() != language->id) continue;
    return {kit_file(starter), kit_files(starter, "headers"), kit_files(starter, "grader"),
            plain_name(starter.value("solution_name", ""))};
  }
  if (titles.empty()) fail("{} takes output files, and no source", task.manifest.id);
  fail("on this server, {} takes only {}", task.manifest.id, fmt::join(titles, ", "));
}

}  // namespace parley::cli
