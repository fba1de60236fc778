#include "server/cluster/reporter.hpp"

#include <spdlog/spdlog.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace parley::cluster {
namespace {

std::string name_of_host() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::vector<const languages::Language*> languages_to_try(const std::vector<std::string>& names) {
  std::vector<const languages::Language*> chosen;
  for (const std::string& name : names) {
    const auto language = languages::language_named(name);
    if (!language) throw std::runtime_error(language.error().message);
    if (const auto absence = judge::absence_of(**language)) throw std::runtime_error(*absence);
    chosen.push_back(*language);
  }
  for (const languages::Language& language : languages::languages()) {
    if (names.empty() && is_installed(language)) chosen.push_back(&language);
  }
  return chosen;
}

}  // namespace

Reporter::Reporter(const judge::CheckedJudge& checked_judge, const std::string& name, int judges,
                   const std::vector<std::string>& languages)
    : checked_judge_(checked_judge),
      name_(worker_name(name.empty() ? name_of_host() : name)),
      meter_(judges) {
  const auto chosen = languages_to_try(languages);
  if (const auto problem = checked_judge.sandbox_problem()) throw std::runtime_error(*problem);
  for (const languages::Language* language : chosen) {
    toolchains_[language] = toolchain_version(*language);
    if (!checked_judge.problem_with(*language))
      spdlog::info("{} {} works", language->title, toolchains_[language]);
  }
}

std::string Reporter::report() {
  Machine machine{.version = parley_version(),
                  .sandbox = checked_judge_.sandbox_choice().mechanism,
                  .problem = checked_judge_.present_problem().value_or(""),
                  .speed = speedometer_.speed()};
  for (const auto& [language, version] : toolchains_) {
    if (const judge::Problem problem = checked_judge_.problem_with(*language)) {
      machine.broken[language->id] = *problem;
    } else {
      machine.toolchains[language->id] = version;
    }
  }
  return to_bytes(Report{name_, machine, meter_.load()});
}

}  // namespace parley::cluster
