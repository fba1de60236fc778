#include "server/contest/task_use.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/text.hpp"
#include "server/contest/disclosure.hpp"
#include "server/games/registry.hpp"
#include "server/store/attempts.hpp"

namespace parley::contest {
namespace {

std::vector<std::string> ids_with_task(const std::vector<Contest>& contests, std::string_view id) {
  std::vector<std::string> ids;
  for (const Contest& contest : contests) {
    if (contest.find_task(id) != nullptr) ids.push_back(contest.definition.id);
  }
  return ids;
}

void add_stored_facts(Json& json, Database& database, const store::StoredTask& stored) {
  for (const store::TaskVersion& version : store::versions_of(database, stored.id)) {
    json["versions"].push_back(
        {{"number", version.number}, {"added_at", base::iso_time(version.added_at)}});
  }
  json["published"] = stored.is_published;
  json["open_cases"] = stored.settings.opens_secret_cases;
  json["allow_stress"] = stored.settings.allows_stress;
  if (const auto check = store::latest_check(database, stored.newest.hash))
    json["check_ok"] = Json::parse(*check).value("ok", false);
}

Expected<> check_unneeded(Database& database, std::string_view id, Time now) {
  for (const Contest& contest : all_contests(database)) {
    if (contest.find_task(id) == nullptr || !contest.is_sealed(now)) continue;
    return Error{code::conflict,
                 fmt::format("contest {} needs {} until it is over; or take the task out of it, "
                             "with `contest create --replace`",
                             contest.definition.id, id)};
  }
  std::ptrdiff_t waiting = 0;
  for (const auto state : {store::AttemptState::queued, store::AttemptState::finishing})
    waiting += std::ranges::count(store::attempts_in(database, state), id, &store::Attempt::task);
  if (waiting == 0) return {};
  return Error{code::conflict,
               fmt::format("{} to {} must be judged first; try again when a server has done that",
                           protocol::counted(waiting, "upload", "uploads"), id)};
}

}  // namespace

Json library_json(Database& database, const task::Catalog& catalog) {
  const std::vector<Contest> contests = all_contests(database);
  Json tasks = Json::array();
  for (const task::Task* task : catalog.tasks()) {
    const protocol::Manifest& manifest = task->manifest();
    Json json = {{"id", manifest.id},
                 {"title", manifest.title},
                 {"type", task->spec().type},
                 {"version", manifest.version},
                 {"built_in", !task->has_stored_cases()},
                 {"published", true},
                 {"versions", Json::array()},
                 {"contests", ids_with_task(contests, manifest.id)}};
    if (task->has_stored_cases()) {
      const auto stored = store::find_task(database, manifest.id);
      if (!stored) continue;
      add_stored_facts(json, database, *stored);
    }
    tasks.push_back(std::move(json));
  }
  return tasks;
}

std::optional<std::string> why_missing(Database& database, std::string_view id) {
  if (games::find_built_in(id) != nullptr || store::find_task(database, id)) return std::nullopt;
  return fmt::format(
      "the library has no task {0}, so nobody can attempt it and it cannot be rejudged; add it "
      "with `parley-server tasks add PATH --id {0}`",
      id);
}

std::vector<std::string> missing_tasks(Database& database, const Contest& contest) {
  std::vector<std::string> sentences;
  for (const ContestTask& task : contest.definition.tasks) {
    if (auto reason = why_missing(database, task.id)) sentences.push_back(std::move(*reason));
  }
  return sentences;
}

std::string who_sees(const library::Library& library, std::string_view id, Time now) {
  Database database = library.folder().open();
  const auto task = library.catalog().find(id);
  const auto permission = task ? decide({database, accounts::Viewer(), now}, **task) : Permission{};
  const bool is_open = permission.knows_task;
  const bool is_published = store::is_published(database, id);
  const auto contests = ids_with_task(all_contests(database), id);
  if (is_open && is_published) return "is published, and open to students";
  if (is_open) {
    return fmt::format("is not published, but open to students through contest {}",
                       fmt::join(contests, ", "));
  }
  if (permission.is_withheld) {
    return fmt::format("is open only to those whose time in contest {} has begun",
                       fmt::join(contests, " or "));
  }
  if (is_published) return "is published, but closed to students until its contest starts";
  return "is closed to students until it is published or its contest starts";
}

Sentence remove_task(library::Library& library, std::string_view id, Time now) {
  return library.remove(id, [&](Database& database) { return check_unneeded(database, id, now); })
      .map([&] {
        return fmt::format("{} is removed; its results stay, but cannot be rejudged without it",
                           id);
      });
}

Sentence publish_task(library::Library& library, std::string_view id, bool is_published, Time now) {
  return library.set_published(id, is_published).map([&] {
    return fmt::format("{} {}", id, who_sees(library, id, now));
  });
}

}  // namespace parley::contest
