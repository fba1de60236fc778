#include "server/api/similar.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <tuple>
#include <utility>

#include "server/api/routes.hpp"
#include "server/api/starters.hpp"
#include "server/base/text.hpp"
#include "server/similarity/comparison.hpp"
#include "server/store/uploads.hpp"

namespace parley::api {
namespace {

// A copy may change its ending from .c to .cpp, or from .py to .pypy.
std::string family_of(const languages::Language& language) {
  if (language.id == "c") return "cpp";
  return language.like.empty() ? language.id : language.like;
}

// All the code that the task hands out in a family of languages.
Json handed_out(const task::Task& task, const std::string& family) {
  Json texts = Json::array();
  for (const languages::Language& language : languages::languages()) {
    if (family_of(language) != family) continue;
    const KitFiles kit = kit_for(task, language);
    for (const auto& files : {std::vector{kit.starter}, kit.headers, kit.grader}) {
      for (const base::SourceFile& file : files) texts.push_back(base::text_of(file.text));
    }
    for (const auto& [name, hash] : task.spec().handout.attachments) {
      if (is_source_in(language, name)) texts.push_back(base::text_of(task.text_of(hash)));
    }
  }
  return texts;
}

Json input_for(const task::Catalog& catalog, const std::string& task_id,
               const std::string& family) {
  Json input = {{"language", family}, {"starters", Json::array()}, {"statements", Json::array()}};
  if (const auto task = catalog.find(task_id)) {
    input["starters"] = handed_out(**task, family);
    for (const task::Statement& statement : (*task)->spec().handout.statements)
      input["statements"].push_back(statement.markdown);
  }
  return input;
}

Json pair_json(const ComparedUploads& batch, Json sides) {
  for (Json& side : sides) {
    side.update(batch.attempts.at(side.at("upload").get<std::size_t>()));
    side.erase("upload");
  }
  const Json percent = std::max(sides.at(0).at("percent"), sides.at(1).at("percent"));
  return {{"task", batch.task}, {"percent", percent}, {"sides", std::move(sides)}};
}

Expected<std::vector<ComparedUploads>> uploads_for(const Context& context,
                                                   const net::Request& request) {
  return context.store.read([&](store::Database& database) {
    return viewer_of(database, request).and_then([&](const accounts::Viewer& viewer) {
      return contest::find_contest(database, request.variables.at("contest"))
          .and_then([&](const contest::Contest& contest) {
            return uploads_to_compare(
                {{database, viewer, context.clock()}, context.catalog, contest});
          });
    });
  });
}

}  // namespace

Expected<std::vector<ComparedUploads>> uploads_to_compare(const contest::View& view) {
  if (const auto allowed = accounts::require_organiser(view.viewer); !allowed)
    return allowed.error();
  std::map<std::string, std::string> labels;
  for (const accounts::Account& account : accounts_in_standings(view.database, view.contest))
    labels[account.username] = account.label;
  auto ranked = store::ranked_attempts(view.database, view.contest.definition.id);
  std::ranges::reverse(ranked);

  std::vector<ComparedUploads> batches;
  std::map<std::pair<std::string, std::string>, std::size_t> positions;  // by task and family
  for (const store::RankedAttempt& each : ranked) {
    const store::Attempt& attempt = each.attempt;
    const auto upload = store::find_upload(view.database, attempt.id);
    if (!upload || decide(view, {view.catalog, attempt}).access != contest::Access::full) continue;
    // Outputs alone have none.
    const auto language = languages::language_of(upload->files);
    if (!language) continue;
    const std::string family = family_of(**language);
    const auto [at, is_new] = positions.try_emplace({attempt.task, family}, batches.size());
    if (is_new) batches.push_back({attempt.task, input_for(view.catalog, attempt.task, family)});
    ComparedUploads& batch = batches[at->second];
    Json files = Json::array();
    for (const base::SourceFile& file : upload->files) files.push_back(base::text_of(file.text));
    batch.input["uploads"].push_back(
        {{"number", batch.attempts.size()}, {"user", attempt.user}, {"files", std::move(files)}});
    batch.attempts.push_back(
        {{"attempt", attempt.id},
         {"user", attempt.user},
         {"label", labels.try_emplace(attempt.user, attempt.user).first->second},
         {"created_at", base::iso_time(attempt.created_at)}});
  }
  return batches;
}

Expected<Json> similar_json(const std::vector<ComparedUploads>& batches) {
  std::vector<Json> pairs;
  Json unread = Json::array();
  std::size_t count = 0;
  for (const ComparedUploads& batch : batches) {
    count += batch.attempts.size();
    const auto is_of_another = [&](const Json& attempt) {
      return attempt.at("user") != batch.attempts.front().at("user");
    };
    if (std::none_of(batch.attempts.begin(), batch.attempts.end(), is_of_another)) continue;
    const auto found = similarity::compare(batch.input);
    if (!found && found.error().code == code::limit) {
      return Error{code::limit,
                   fmt::format("{} has too many uploads: {}; export sources.zip for another tool",
                               batch.task, found.error().message)};
    }
    if (!found) return found.error();
    for (const Json& sides : found->at("pairs")) pairs.push_back(pair_json(batch, sides));
    for (const Json& number : found->at("unread"))
      unread.push_back(batch.attempts.at(number.get<std::size_t>()));
  }
  std::ranges::sort(pairs, {}, [](const Json& pair) {
    const Json& sides = pair.at("sides");
    return std::tuple<int, std::string, std::string>(-pair.at("percent").get<int>(),
                                                     sides.at(0).at("attempt").get<std::string>(),
                                                     sides.at(1).at("attempt").get<std::string>());
  });
  return Json{{"uploads", count}, {"pairs", std::move(pairs)}, {"unread", std::move(unread)}};
}

void add_similar_routes(const Api& api) {
  // A comparison holds a worker, so a second is refused and the other routes keep theirs.
  const auto turn = std::make_shared<std::mutex>();
  api.add("GET", "/contests/:contest/similar",
          [turn, &context = api.context()](const net::Request& request) -> Expected<net::Response> {
            const auto batches = uploads_for(context, request);
            if (!batches) return batches.error();
            const std::unique_lock lock(*turn, std::try_to_lock);
            if (!lock)
              return Error{code::unavailable, "uploads are being compared already; ask again soon"};
            return similar_json(*batches).map(
                [](const Json& json) { return net::json_response(json); });
          });
}

}  // namespace parley::api
