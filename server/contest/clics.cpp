#include "server/contest/clics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

namespace parley::contest::clics {
namespace {

using protocol::Verdict;

constexpr std::size_t max_identifier_length = 36;
constexpr std::string_view identifier_characters =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-";

bool is_identifier(std::string_view name) {
  return !name.empty() && name.size() <= max_identifier_length &&
         name.find_first_not_of(identifier_characters) == std::string_view::npos &&
         name.front() != '-' && name.front() != '.' && name.back() != '.';
}

// It leaves room for a number.
std::string stem_for(std::string_view name) {
  std::string stem;
  for (const char character : name) {
    if (is_identifier({&character, 1})) {
      stem += character;
    } else if (!stem.ends_with('_')) {
      stem += '_';
    }
  }
  return stem.substr(0, max_identifier_length - 8);
}

struct Rejection {
  std::string_view id;
  std::string_view name;
  std::optional<Verdict> verdict;
};

// The last is for all other verdicts.
constexpr auto rejections = std::to_array<Rejection>({
    {"WA", "Wrong Answer", Verdict::wrong_answer},
    {"TLE", "Time Limit Exceeded", Verdict::time_limit},
    {"ILE", "Idleness Limit Exceeded", Verdict::idle},
    {"MLE", "Memory Limit Exceeded", Verdict::memory_limit},
    {"OLE", "Output Limit Exceeded", Verdict::output_limit},
    {"RTE", "Run-Time Error", Verdict::runtime_error},
    {"RE", "Rejected", std::nullopt},
});

}  // namespace

Identifiers identifiers_of(const std::set<std::string>& names) {
  Identifiers ids;
  std::set<std::string> taken = names;
  std::map<std::string, int> last_numbers;  // by stem
  for (const std::string& name : names) {
    std::string& id = ids[name] = name;
    if (is_identifier(name)) continue;
    const std::string stem = stem_for(name);
    id = stem;
    while (id.empty() || !taken.insert(id).second)
      id = fmt::format("{}_{}", stem, ++last_numbers[stem] + 1);
  }
  return ids;
}

std::string relative_time(base::Duration span) {
  const std::chrono::hh_mm_ss parts(span);
  return fmt::format("{}:{:02}:{:02}.{:03}", parts.hours().count(), parts.minutes().count(),
                     parts.seconds().count(), parts.subseconds().count());
}

std::string_view rejection_for(Verdict verdict) {
  return std::ranges::find(rejections.begin(), rejections.end() - 1, std::optional(verdict),
                           &Rejection::verdict)
      ->id;
}

protocol::Json judgement_types() {
  protocol::Json types = protocol::Json::array();
  const auto add = [&](std::string_view id, std::string_view name, bool has_penalty) {
    types.push_back(
        {{"id", id}, {"name", name}, {"penalty", has_penalty}, {"solved", id == accepted}});
  };
  add(accepted, "Accepted", false);
  add(compile_error, "Compile Error", false);
  add(judging_error, "Judging Error", false);
  for (const Rejection& rejection : rejections) add(rejection.id, rejection.name, true);
  return types;
}

}  // namespace parley::contest::clics
