#include "server/api/submissions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/fields.hpp"
#include "server/api/routes.hpp"

namespace parley::api {
namespace {

// The room beyond a usual body is for the text of files. As so many values, it would take twenty
// times the memory.
Expected<Json> parse_submission(std::string_view body) {
  constexpr auto max_values = static_cast<std::ptrdiff_t>(net::usual_max_body_bytes / 2);
  const auto begins_value = [](char c) { return c == ',' || c == '[' || c == '{'; };
  if (std::ranges::count_if(body, begins_value) <= max_values) return protocol::parse_json(body);
  return Error{code::too_large,
               fmt::format("a submission may have {} commas and brackets; send its files as base64",
                           max_values)};
}

Expected<net::Response> submit(const Context& context, const net::Request& request) {
  auto sent = read_submission(context, request);
  if (!sent) return sent.error();
  const auto accepted = context.uploads.accept(sent->author, std::move(sent->upload));
  if (!accepted) return accepted.error();
  Json receipt = attempt_json(accepted->attempt);
  if (accepted->samples_only) receipt["samples_only"] = true;
  if (!accepted->notes.empty()) receipt["notes"] = accepted->notes;
  return net::json_response(receipt, 202);
}

}  // namespace

Expected<Submission> read_submission(const Context& context, const net::Request& request) {
  const auto json = parse_submission(request.body);
  if (!json) return json.error();
  protocol::Fields fields(*json, protocol::code::bad_message);
  submissions::UploadRequest upload{{fields.text("task"), protocol::Trust::isolated,
                                     fields.optional_text("contest"),
                                     protocol::read_case_choice(fields)}};
  const auto name = fields.optional_text("name");
  for (const Json& item : fields.array("files")) {
    protocol::Fields file(item, protocol::code::bad_message);
    upload.files.push_back({file.text("name"), content_of(file)});
    if (file.problem()) fields.reject("files", "has a bad file: " + file.problem()->message);
  }
  upload.language = fields.optional_text("language");
  upload.style = fields.flag("stdio") ? base::Style::stdio : base::Style::functions;
  if (const auto& seed = upload.wanted.choice.seed; seed && seed->size() > context.max_seed_bytes)
    fields.reject("seed", fmt::format("may have {} bytes", context.max_seed_bytes));
  if (fields.problem()) return *fields.problem();

  auto identity = context.store.read([&](store::Database& database) {
    return accounts::identify(database, name, token_of(request), context.max_name_characters);
  });
  if (!identity) return identity.error();
  identity->address = request.address;
  return Submission{std::move(*identity), std::move(upload)};
}

void add_submission_routes(const Api& api) {
  api.add("POST", "/submissions", std::bind_front(submit, std::cref(api.context())),
          net::Router::Pace::quick, max_submission_bytes);
}

}  // namespace parley::api
