#include "server/languages/entry_point.hpp"

#include <strings.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <utility>

namespace parley::languages {
namespace {

enum class Rank : std::uint8_t { driver, contestants_main, other };

bool is_named(const base::SourceFile& file, const std::string& stem) {
  return strcasecmp(std::filesystem::path(file.name).stem().c_str(), stem.c_str()) == 0;
}

}  // namespace

std::vector<std::size_t> entry_points(const Language& language,
                                      const std::vector<base::SourceFile>& files,
                                      std::size_t first_included, std::size_t roles) {
  const auto uses = [&](const base::SourceFile& user, const base::SourceFile& used) {
    return language.uses != nullptr && &user != &used && language.uses(user, used);
  };
  const auto is_unused = [&](const base::SourceFile& file) {
    return std::ranges::none_of(files, [&](const auto& user) { return uses(user, file); });
  };
  const auto drives = [&](const base::SourceFile& file) {
    return std::ranges::any_of(std::span(files).first(first_included),
                               std::bind_front(uses, std::cref(file))) ||
           ((is_named(file, "grader") || is_named(file, "driver")) && is_unused(file));
  };
  const auto& names = language.main_files;
  std::multimap<std::pair<Rank, std::ptrdiff_t>, std::size_t> ranked;  // by rank, then by name
  std::vector<std::size_t> apart;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const base::SourceFile& file = files[i];
    if (!language.can_start(file)) continue;
    const auto name =
        std::ranges::find_if(names, [&](const auto& stem) { return is_named(file, stem); });
    Rank rank = Rank::other;
    if (i < first_included && (name != names.end() || is_unused(file)))
      rank = Rank::contestants_main;
    if (i >= first_included && (name != names.end() || drives(file))) rank = Rank::driver;
    ranked.emplace(std::pair(rank, name - names.begin()), i);
    if (rank != Rank::other) apart.push_back(i);
  }
  if (apart.size() == roles) return apart;
  return std::vector(roles, ranked.empty() ? 0 : ranked.begin()->second);
}

}  // namespace parley::languages
