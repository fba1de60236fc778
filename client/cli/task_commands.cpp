// The commands that hand out tasks: tasks and show.

#include "client/cli/output.hpp"
#include "client/cli/practice_notice.hpp"
#include "client/cli/server_target.hpp"
#include "protocol/table.hpp"
#include "protocol/text.hpp"

namespace parley::cli {

namespace {

// Of a package's solutions.
std::string form_of(const protocol::Json& details) {
  if (!details.value("takes_source", true)) return "output files";
  const auto named = [&](const char* file, const char* stream) {
    const std::string name = details.value(file, "");
    return name.empty() ? stream : name;
  };
  const std::string input = named("input_file", "standard input");
  const std::string output =
      named("output_file", input == "standard input" ? "output" : "standard output");
  return (details.value("has_grader", false)
              ? "functions, which its grader calls"
              : fmt::format("a whole program, on {} and {}", input, output)) +
         (details.value("output_files", protocol::Json::array()).empty() ? ""
                                                                         : "; and output files");
}

}  // namespace

int list_tasks(const CommonFlags& common) {
  const ServerTarget target(common);
  std::vector<protocol::Manifest> tasks;
  std::vector<protocol::Row> rows;
  for (const protocol::Json& details : sdk::tasks_with_solutions(target.server())) {
    const protocol::Manifest& task = tasks.emplace_back(details.get<protocol::Manifest>());
    rows.push_back({task.id, task.title});
    for (const protocol::Role& role : task.roles) {
      rows.push_back({"", "  " + (has_calls(task) ? signature(role.entry) : form_of(details))});
    }
  }
  return print_answer(common, {{"tasks", tasks}}, protocol::format_table(rows));
}

int show_task(const CommonFlags& common, const std::string& task) {
  const ServerTarget target(common);
  const auto [manifest, statement, is_closed, details] = target.task(task);
  const std::string note = describe_contest_options(task, contest_options(common, target, task));
  protocol::Json json = manifest;
  json["statement"] = statement;
  json["statement_closed"] = is_closed;
  return print_answer(common, json,
                      (note.empty() ? "" : note + '\n') + protocol::printable_lines(statement));
}

}  // namespace parley::cli
