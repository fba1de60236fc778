#include <fmt/core.h>
#include <sodium.h>

#include <string>
#include <utility>
#include <vector>

#include "protocol/fields.hpp"
#include "server/game/practice.hpp"
#include "server/net/api/routes.hpp"
#include "server/net/identity.hpp"
#include "server/net/play_context.hpp"
#include "server/net/uploads.hpp"

namespace parley::net::api {
namespace {

using protocol::Expected;
using protocol::Fields;
using protocol::Json;
namespace code = protocol::code;

// JSON text is Unicode, so source in any other encoding comes as base64.
std::string content_of(Fields& file) {
  if (!file.has("base64")) return file.text("text");
  if (file.has("text")) file.reject("text", "cannot be given together with \"base64\"");
  const std::string encoded = file.text("base64");
  std::vector<unsigned char> bytes(encoded.size() + 1);
  std::size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), encoded.data(), encoded.size(), "\r\n", &size,
                        nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
    file.reject("base64", "is not base64 with padding");
  }
  bytes.resize(size);
  return {bytes.begin(), bytes.end()};
}

std::vector<runner::SourceFile> files_in(Fields& fields) {
  std::vector<runner::SourceFile> files;
  for (const Json& item : fields.array("files")) {
    Fields file(item, code::bad_message);
    files.push_back({file.text("name"), content_of(file)});
    if (file.problem()) fields.reject("files", "has a bad file: " + file.problem()->message);
  }
  return files;
}

// Empty text for a whole suite.
Expected<std::string> single_case(const game::Task& task, const protocol::CaseChoice& choice,
                                  const game::Settings& options) {
  if (choice.whole_case.is_null() && choice.params.is_null()) return std::string();
  const auto match = game::practice_match(task, choice, options);
  if (!match) return match.error();
  return match->reveal().whole_case;
}

Expected<store::Upload> read_upload(const Request& request, const PlayContext& context) {
  const auto json = protocol::parse_json(request.body);
  if (!json) return json.error();
  Fields fields(*json, code::bad_message);
  const std::string task_id = fields.text("task");
  const auto name = fields.optional_text("name");
  protocol::CaseChoice choice = protocol::read_case_choice(fields);
  store::Upload upload{
      .files = files_in(fields),
      .style = fields.flag("stdio") ? runner::Style::stdio : runner::Style::functions};
  // As over the WebSocket, where it must fit in a message.
  if (const std::size_t limit = context.settings.max_message_bytes;
      choice.seed && choice.seed->size() > limit) {
    fields.reject("seed", fmt::format("may have {} bytes", limit));
  }
  if (fields.problem()) return *fields.problem();

  const auto user = identify(name, std::nullopt, context.settings);
  if (!user) return user.error();
  const auto task = context.catalog.find(task_id);
  if (!task) return task.error();
  const auto options = game::read_options((*task)->manifest(), choice.options);
  if (!options) return options.error();
  if (!choice.seed && choice.whole_case.is_null()) choice.seed = game::fresh_seed();
  const auto only_case = single_case(**task, choice, *options);
  if (!only_case) return only_case.error();

  upload.single_case = *only_case;
  upload.attempt = {.id = game::fresh_id(),
                    .user = *user,
                    .task = task_id,
                    .trust = protocol::Trust::isolated,
                    .seed = choice.seed.value_or(""),
                    .options = protocol::dump(game::options_json((*task)->manifest(), *options)),
                    .state = store::AttemptState::queued,
                    .created_at = context.clock()};
  return upload;
}

Json finding_json(const judge::Problem& problem) {
  Json json = {{"works", !problem}};
  protocol::put_if(json, "problem", problem);
  return json;
}

}  // namespace

void add_submission_routes(Router& router, const PlayContext& context, Uploads& uploads) {
  router.add("POST", "/api/v1/submissions", [&](const Request& request) {
    const auto upload = read_upload(request, context);
    if (!upload) return error_response(upload.error());
    if (const auto accepted = uploads.accept(*upload); !accepted) {
      return error_response(accepted.error());
    }
    return json_response(attempt_json(upload->attempt), 202);
  });
  router.add("GET", "/api/v1/judge", [&uploads](const Request&) {
    Json languages = Json::array();
    for (const runner::Language& language : runner::languages()) {
      Json json = finding_json(uploads.problem(&language));
      json.update(
          {{"id", language.id}, {"title", language.title}, {"extensions", language.extensions}});
      languages.push_back(std::move(json));
    }
    return json_response({{"sandbox", finding_json(uploads.problem())},
                          {"languages", std::move(languages)},
                          {"queued", uploads.queue_size()}});
  });
}

}  // namespace parley::net::api
