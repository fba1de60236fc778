// Tasks, with their statements and a package's pictures and attachments. A request picks among the
// files that were listed when the package was loaded, and never names a path on the disk.
#include <fmt/core.h>

#include <functional>
#include <map>

#include "server/api/downloads.hpp"
#include "server/api/routes.hpp"
#include "server/api/starters.hpp"
#include "server/base/text.hpp"
#include "server/contest/practice_cases.hpp"
#include "server/judge/unjudged.hpp"

namespace parley::api {
namespace {

Json statement_json(const task::Statement& statement) {
  return {{"language", statement.language},
          {"title", statement.title},
          {"has_text", statement.has_text},
          {"has_pdf", statement.pdf.has_value()}};
}

net::Response get_statement(const task::Task& task, const task::Statement& statement) {
  Json json = statement_json(statement);
  json["statement"] = task.markdown_of(statement);
  return net::json_response(json);
}

Expected<net::Response> get_pdf(const task::Task& task, const task::Statement& statement) {
  if (!statement.pdf) return Error{code::not_found, "this statement has no PDF"};
  const std::string name = fmt::format("{}.{}.pdf", task.manifest().id, statement.language);
  return as_pdf(blob_response(task, *statement.pdf), name);
}

Expected<net::Response> get_named(bool is_image, const Call& call, const task::Task& task) {
  const task::Handout& handout = task.spec().handout;
  const task::NamedFiles& files = is_image ? handout.images : handout.attachments;
  const auto found = files.find(net::find_text(call.request.query, "name").value_or(""));
  if (found == files.end()) {
    return Error{code::not_found, fmt::format("this task has no {} of that name",
                                              is_image ? "image" : "attachment")};
  }
  const auto type = is_image ? task::image_type(found->first) : std::nullopt;
  return as_download(blob_response(task, found->second), found->first, type);
}

Json names_of(const task::NamedFiles& files) {
  Json names = Json::array();
  for (const auto& [name, file] : files) names.push_back(name);
  return names;
}

// What an upload may bring, and how it is run.
Json solution_json(const Call& call, const task::Task& task) {
  const submissions::Judges& judges = call.context.uploads.judges();
  const task::TaskSpec& spec = task.spec();
  Json json = {{"type", spec.type},
               {"languages", Json::array()},
               {"output_files", Json::array()},
               {"has_grader", has_grader(task, judges)},
               {"input_file", spec.wiring.input_file},
               {"output_file", spec.wiring.output_file},
               {"processes", spec.wiring.processes}};
  for (const languages::Language* language : languages_of(task, judges))
    json["languages"].push_back(language->id);
  json["takes_source"] = !json.at("languages").empty();
  for (const task::Case& item : spec.cases) {
    if (!item.output_name.empty()) json["output_files"].push_back(item.output_name);
  }
  return json;
}

// For each case that the task lists more than once, all of its places in the suite.
Json shared_cases_json(const task::TaskSpec& spec) {
  const auto place = [&](std::size_t index) {
    return Json{{"index", index}, {"group", spec.manifest.groups.at(spec.cases[index].group).name}};
  };
  std::map<std::size_t, Json> places;
  for (std::size_t i = 0; i < spec.cases.size(); ++i) {
    if (const auto first = spec.cases[i].same_as)
      places.try_emplace(*first, Json::array({place(*first)})).first->second.push_back(place(i));
  }
  Json lists = Json::array();
  for (auto& [first, list] : places) lists.push_back(std::move(list));
  return lists;
}

Json practice_json(const task::Task& task, const contest::Permission& permission) {
  const auto [play, by_hand, own_input, stress] = contest::why_not(task, permission);
  const auto or_null = [](const auto& reason) { return reason ? Json(*reason) : Json(); };
  Json names = Json::array();
  for (const task::Case& item : task.spec().cases) {
    if (item.is_sample() || permission.practice == contest::Practice::all_open)
      names.push_back(item.name);
  }
  const bool judges_practice =
      !names.empty() || permission.practice != contest::Practice::samples_only;
  return {{"open_cases", std::move(names)},
          {"judges_practice", judges_practice},
          {"runs_unjudged", judge::runs_unjudged(task)},
          {"why_not",
           {{"play", or_null(play)},
            {"by_hand", or_null(by_hand)},
            {"own_input", or_null(own_input)},
            {"stress", or_null(stress)}}}};
}

Expected<Json> list_tasks(const Call& call) {
  Json manifests = Json::array();
  const task::Catalog known = contest::known_tasks(call.audience(), call.context.catalog);
  const bool with_solutions = net::find_text(call.request.query, "solutions") == "true";
  for (const task::Task* task : known.tasks()) {
    Json& json = manifests.emplace_back(task->manifest());
    if (with_solutions && task->has_stored_cases()) json.update(solution_json(call, *task));
  }
  return Json{{"tasks", std::move(manifests)}};
}

Expected<net::Response> get_task(const Call& call, const task::Task& task) {
  const contest::Permission permission = contest::decide(call.audience(), {task, true});
  const bool is_closed = !permission.reads_statement;
  Json json = task.manifest();
  json["statement"] =
      is_closed ? "The statement is closed until its contest starts.\n" : task.statement();
  json["statement_closed"] = is_closed;
  const task::TaskSpec& spec = task.spec();
  for (const task::Statement& statement : spec.handout.statements)
    json["statements"].push_back(statement_json(statement));
  if (!task.has_stored_cases()) return net::json_response(json);
  json.update({{"images", names_of(spec.handout.images)},
               {"attachments", names_of(spec.handout.attachments)},
               {"is_interactive", spec.type == "interactive" || spec.type == "communication"},
               {"shared_cases", shared_cases_json(spec)},
               {"max_passes", spec.max_passes},
               {"needs_token", !contest::check_open(call.database, task, {}, call.now)}});
  json.update(solution_json(call, task));
  json.update(practice_json(task, permission));
  return net::json_response(json);
}

Expected<net::Response> get_starters(const Call& call, const task::Task& task) {
  const auto files_json = [](const std::vector<base::SourceFile>& files) {
    Json json = Json::array();
    for (const base::SourceFile& file : files)
      json.push_back({{"name", file.name}, {"text", base::text_of(file.text)}});
    return json;
  };
  Json starters = Json::array();
  for (const languages::Language* language : languages_of(task, call.context.uploads.judges())) {
    const auto [starter, headers, grader] = kit_for(task, *language);
    starters.push_back({{"language", language->id},
                        {"title", language->title},
                        {"name", starter.name},
                        {"text", base::text_of(starter.text)},
                        {"headers", files_json(headers)},
                        {"grader", files_json(grader)},
                        {"solution_name", task.spec().source_rules.solution_name}});
  }
  return net::json_response({{"starters", std::move(starters)}});
}

// For a route whose variable `id` names a task that the viewer may know of.
template <class Show>
auto on_task(Show show) {
  return [show](const Call& call) {
    return contest::find_known_task(call.audience(), call.context.catalog, call.variable("id"))
        .and_then([&](const task::Task* task) { return show(call, *task); });
  };
}

template <class Show>
auto on_package(Show show) {
  return on_task([show](const Call& call, const task::Task& task) -> Expected<net::Response> {
    if (task.has_stored_cases()) return show(call, task);
    return Error{code::not_found, "only a package has such files"};
  });
}

template <class Show>
auto on_statement(Show show) {
  return on_task([show](const Call& call, const task::Task& task) -> Expected<net::Response> {
    if (!contest::decide(call.audience(), {task, true}).reads_statement)
      return Error{code::forbidden, "the statement is closed until its contest starts"};
    for (const task::Statement& statement : task.spec().handout.statements) {
      if (statement.language == call.variable("language")) return show(task, statement);
    }
    return Error{code::not_found, "this task has no statement in that language"};
  });
}

}  // namespace

void add_task_routes(const Api& api) {
  api.get("/tasks", list_tasks);
  api.download("/tasks/:id", on_task(get_task));
  api.download("/tasks/:id/starters", on_task(get_starters));
  api.download("/tasks/:id/statements/:language", on_statement(get_statement));
  api.download("/tasks/:id/statements/:language/pdf", on_statement(get_pdf));
  api.download("/tasks/:id/image", on_package(std::bind_front(get_named, true)));
  api.download("/tasks/:id/attachment", on_package(std::bind_front(get_named, false)));
}

}  // namespace parley::api
