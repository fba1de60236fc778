#include <iostream>

#include "protocol/json.hpp"
#include "protocol/table.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/private_workshop.hpp"
#include "server/cli/tasks.hpp"

namespace parley::cli {
namespace {

using protocol::Json;

void print_json(const judge::Workshop& workshop, bool all_works) {
  const auto with_finding = [](Json json, const judge::Problem& problem) {
    json["works"] = !problem;
    protocol::put_if(json, "problem", problem);
    return json;
  };
  Json languages = Json::array();
  for (const runner::Language& language : runner::languages()) {
    languages.push_back(with_finding({{"id", language.id}, {"title", language.title}},
                                     workshop.problem_with(language)));
  }
  std::cout << protocol::dump(
                   {{"ok", all_works},
                    {"sandbox", with_finding(Json::object(), workshop.sandbox_problem())},
                    {"languages", std::move(languages)}})
            << '\n';
}

void print_text(const judge::Workshop& workshop, bool all_works) {
  if (const judge::Problem& problem = workshop.sandbox_problem()) {
    std::cout << "Uploads are refused: " << *problem << ".\nRemote play needs no sandbox.\n";
    return;
  }
  std::vector<protocol::Row> rows = {{"sandbox", "works"}};
  for (const runner::Language& language : runner::languages()) {
    rows.push_back(
        {std::string(language.title), workshop.problem_with(language).value_or("works")});
  }
  std::cout << protocol::format_table(rows)
            << (all_works ? "Uploads can be judged in every language.\n"
                          : "Uploads are refused in a language that does not work.\n");
}

}  // namespace

int doctor(const DoctorOptions& options) {
  const Tasks tasks;
  PrivateWorkshop workshop(tasks.catalog(), options.cgroup);
  const bool all_works = std::ranges::none_of(runner::languages(), [&](const auto& language) {
    return workshop->problem_with(language).has_value();
  });
  (options.json ? print_json : print_text)(*workshop, all_works);
  return all_works ? 0 : 1;
}

}  // namespace parley::cli
