#include <spdlog/spdlog.h>

#include <iostream>

#include "protocol/json.hpp"
#include "protocol/table.hpp"
#include "server/cli/commands.hpp"
#include "server/judge/checked_judge.hpp"
#include "server/similarity/comparison.hpp"
#include "server/task/catalog.hpp"

namespace parley::cli {
namespace {

using protocol::Json;

void print_findings_as_json(const judge::CheckedJudge& checked_judge, bool all_works) {
  const auto with_finding = [](Json json, const judge::Problem& problem) {
    json["works"] = !problem;
    protocol::put_if(json, "problem", problem);
    return json;
  };
  Json languages = Json::array();
  for (const languages::Language& language : languages::languages()) {
    languages.push_back(with_finding(
        {{"id", language.id}, {"title", language.title}, {"installed", is_installed(language)}},
        checked_judge.problem_with(language)));
  }
  Json sandbox = with_finding(Json::object(), checked_judge.sandbox_problem());
  if (!checked_judge.sandbox_problem()) {
    const sandbox::Choice& choice = checked_judge.sandbox_choice();
    sandbox.update({{"mechanism", choice.mechanism}, {"reason", choice.reason}});
  }
  std::cout << protocol::dump({{"ok", all_works},
                               {"sandbox", std::move(sandbox)},
                               {"languages", std::move(languages)},
                               {"similar", with_finding(Json::object(), similarity::problem())}})
            << '\n';
}

void print_findings_as_text(const judge::CheckedJudge& checked_judge, bool all_works) {
  if (const judge::Problem& problem = checked_judge.sandbox_problem()) {
    std::cout << "Uploads are refused: " << *problem << ".\nRemote play needs no sandbox.\n";
    return;
  }
  const sandbox::Choice& choice = checked_judge.sandbox_choice();
  std::vector<protocol::Row> rows = {
      {"sandbox", fmt::format("works: {}, {}", choice.mechanism, choice.reason)}};
  for (const languages::Language& language : languages::languages()) {
    rows.push_back({language.title, is_installed(language)
                                        ? checked_judge.problem_with(language).value_or("works")
                                        : "not installed. " + how_to_install(language)});
  }
  rows.push_back({"copied code", similarity::problem().value_or("can be looked for")});
  std::cout << protocol::format_table(rows)
            << (all_works ? "Uploads can be judged in every language that is installed.\n"
                          : "Uploads are refused in a language that does not work.\n");
}

}  // namespace

int doctor(const DoctorOptions& options) {
  const task::Catalog no_tasks({});
  spdlog::set_level(spdlog::level::err);  // the command prints the problems itself
  const base::TemporaryFolder folder;
  judge::CheckedJudge checked_judge(no_tasks, folder.path() / "work", {.cgroup = options.cgroup});
  const bool all_works = !checked_judge.sandbox_problem() &&
                         std::ranges::none_of(languages::languages(), [&](const auto& language) {
                           return is_installed(language) && checked_judge.problem_with(language);
                         });
  (options.json ? print_findings_as_json : print_findings_as_text)(checked_judge, all_works);
  return all_works ? 0 : 1;
}

}  // namespace parley::cli
