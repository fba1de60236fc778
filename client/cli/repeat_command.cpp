#include "client/cli/repeat_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <functional>
#include <system_error>
#include <utility>

#include "client/cli/task_flags.hpp"
#include "client/cli/user_files.hpp"
#include "client/sdk/address.hpp"
#include "protocol/options.hpp"
#include "protocol/text.hpp"
#include "server/base/files.hpp"

namespace parley::cli {
namespace {

namespace fs = std::filesystem;
using protocol::Json;

constexpr std::size_t max_inline_case_bytes = 200;

bool needs_no_quotes(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
         std::string_view("_-+./:@").find(c) != std::string_view::npos;
}

// Empty if the user has no such folder.
std::optional<std::string> cached(const std::string& text, const char* extension) {
  const fs::path folder = users_folder("XDG_CACHE_HOME", ".cache");
  if (folder.empty()) return std::nullopt;
  const fs::path path =
      folder / fmt::format("case-{:016x}.{}", std::hash<std::string>()(text), extension);
  try {
    base::write_file(path, text);
    return path.string();
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

std::vector<std::string> case_words(const CommonFlags& common, const PlayFlags& flags,
                                    const protocol::Manifest& task, const Json& record) {
  const Json& whole_case = record.at("case");
  std::error_code ignored;
  if (flags.whole_case && !flags.whole_case->starts_with("/dev/") &&
      fs::is_regular_file(*flags.whole_case, ignored)) {
    return {"--case", *flags.whole_case};
  }
  // A server may open a case to its record's readers alone, who then cannot pick it by name.
  if (common.server && !has_calls(task) && !record.value("sample", false))
    return {"--case-of", record.at("id")};
  if (whole_case.contains("name")) return {"--case", whole_case.at("name")};
  // A long command works as well as a file.
  const std::string text = protocol::dump(whole_case);
  if (whole_case.contains("input"))
    return {"--case", cached(whole_case.at("input"), "in").value_or(text)};
  if (text.size() <= max_inline_case_bytes) return {"--case", text};
  return {"--case", cached(text + '\n', "json").value_or(text)};
}

}  // namespace

std::string shell_word(const std::string& word) {
  if (!word.empty() && std::ranges::all_of(word, needs_no_quotes)) return word;
  // What cannot be shown as it is, such as a script of several lines, is spelled in $'...'.
  const bool is_printable = protocol::printable(word) == word;
  std::string quoted = is_printable ? "'" : "$'";
  for (const char c : word) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\'') {
      quoted += is_printable ? R"('\'')" : R"(\')";
    } else if (!is_printable && (byte < 0x20 || byte >= 0x7F || c == '\\')) {
      quoted += fmt::format("\\{:03o}", byte);
    } else {
      quoted += c;
    }
  }
  return quoted + "'";
}

std::string command_line(const CommonFlags& common, std::vector<std::string> words,
                         const std::vector<std::string>& program) {
  words.insert(words.begin(), common.client_name);
  if (common.server) words.insert(words.end(), {"--server", *common.server});
  if (!common.ca_file.empty()) words.insert(words.end(), {"--ca-file", common.ca_file});
  if (common.server && !common.fingerprint.empty())
    words.insert(words.end(), {"--fingerprint", common.fingerprint});
  if (common.name) words.insert(words.end(), {"--name", *common.name});
  for (std::string& word : package_settings(common)) words.push_back(std::move(word));
  if (!program.empty()) words.emplace_back("--");
  words.insert(words.end(), program.begin(), program.end());
  std::ranges::transform(words, words.begin(), shell_word);
  return fmt::format("{}", fmt::join(words, " "));
}

std::string page_address(const CommonFlags& common, const std::string& page) {
  const sdk::Address address = sdk::parse_address(common.server.value()).value();
  return fmt::format("{}://{}{}/#/{}", address.secure ? "https" : "http", authority(address),
                     address.prefix, page);
}

std::string repeat_command(const CommonFlags& common, const PlayFlags& flags,
                           const protocol::Manifest& task, const Json& record) {
  const SolutionFlags& solution = flags.solution;
  std::vector<std::string> words = {"play", common.package.value_or(task.id)};
  if (solution.reference) words.emplace_back("--reference");
  if (solution.by_hand) words.emplace_back("--by-hand");
  if (solution.stdio) words.emplace_back("--stdio");
  if (solution.language) words.insert(words.end(), {"--language", *solution.language});
  words.insert(words.end(), solution.files.begin(), solution.files.end());
  for (std::string& word : case_words(common, flags, task, record))
    words.push_back(std::move(word));
  const Json options = changed_options(task, record.value("options", Json::object()));
  if (!options.empty()) words.insert(words.end(), {"--options", protocol::dump(options)});
  return command_line(common, std::move(words), solution.command);
}

}  // namespace parley::cli
