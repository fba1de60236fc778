// The requests to a server's JSON routes, for accounts.hpp, tasks.hpp, contests.hpp and
// submissions.hpp. A refusal, or an answer of another shape, is a Failure.
#include <openssl/evp.h>

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "client/sdk/accounts.hpp"
#include "client/sdk/certificate.hpp"
#include "client/sdk/contests.hpp"
#include "client/sdk/detail/failures.hpp"
#include "client/sdk/http.hpp"
#include "client/sdk/submissions.hpp"
#include "client/sdk/tasks.hpp"
#include "protocol/json.hpp"
#include "protocol/report.hpp"

namespace parley::sdk {
namespace {

using protocol::Json;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Clock::duration shortest_pause = 20ms;
constexpr Clock::duration longest_pause = 1s;

// As one segment of a path.
std::string encoded(std::string_view id) {
  return boost::urls::encode(id, boost::urls::unreserved_chars);
}

HttpRequest post_request(const std::string& path, const Json& body) {
  return {.method = "POST", .path = path, .body = protocol::dump(body)};
}

// Gives what `read` makes of the body.
template <class Read>
auto read_answer(const Server& server, const HttpResponse& response, Read read) {
  const auto parsed = protocol::parse_json(response.body);
  const Json body = parsed ? *parsed : Json();
  try {
    if (response.status / 100 == 2) return read(body);
    throw Failure({body.at("code"), body.at("message")});
  } catch (const Json::exception&) {
    throw detail::unexpected_response(server.address, response.status);
  }
}

template <class Read>
auto call_api(const Server& server, const HttpRequest& request, Read read) {
  return read_answer(server, send_request(server, request), read);
}

void read_file(const Server& server, const std::string& path, const TakeBlock& take) {
  read_answer(server, stream_request(server, path, take), [](const Json&) {});
}

std::string path_of(std::string_view contest, const char* part) {
  return "/api/v1/contests/" + encoded(contest) + "/" + part;
}

Json get_list(const Server& server, const std::string& path, const char* name) {
  return call_api(server, {.path = path}, [&](const Json& body) { return body.at(name); });
}

Json as_contest(const Json& body) {
  body.at("phase").get<std::string>();  // throws if it is none
  return body;
}

Json get_view(const Server& server, const std::string& path) {
  return call_api(server, {.path = path}, as_contest);
}

std::string base64_of(const std::string& bytes) {
  const std::vector<unsigned char> input(bytes.begin(), bytes.end());
  std::vector<unsigned char> output(((input.size() + 2) / 3 * 4) + 1);
  const int size = EVP_EncodeBlock(output.data(), input.data(), static_cast<int>(input.size()));
  return {output.begin(), output.begin() + size};
}

Attempt attempt_in(const Json& body) {
  Attempt attempt{.id = body.at("id"),
                  .task = body.at("task"),
                  .state = body.at("state"),
                  .created_at = body.at("created_at"),
                  .ahead = body.value("ahead", 0),
                  .progress = std::clamp(body.value("progress", 0.0), 0.0, 1.0),
                  .problem = protocol::get_if<std::string>(body, "problem")};
  attempt.rejudge_failed = body.value("rejudge_failed", false);
  attempt.contest = body.value("contest", "");
  attempt.is_virtual = body.value("virtual", false);
  attempt.upsolves = body.value("upsolves", "");
  attempt.samples_only = body.value("samples_only", false);
  attempt.notes = body.value("notes", std::vector<std::string>());
  if (attempt.state == "done") attempt.report = body.get<protocol::Report>();
  return attempt;
}

bool may_pass(const Failure& failure) {
  return failure.code() == code::unreachable || failure.code() == code::connection_lost;
}

}  // namespace

Login log_in(const Server& server, const std::string& username, const std::string& password) {
  check_safe_for_logins(server);
  const Json credentials = {{"username", username}, {"password", password}};
  return call_api(server, post_request("/api/v1/login", credentials), [](const Json& body) {
    const Json& user = body.at("user");
    return Login{body.at("token"), user.at("username"), user.at("name"), user.at("organiser")};
  });
}

void log_out(const Server& server) {
  call_api(server, post_request("/api/v1/logout", Json::object()), [](const Json&) {});
}

Json history(const Server& server, const HistoryQuery& query) {
  std::string path = "/api/v1/history";
  char separator = '?';
  for (const auto& [key, value] : {std::pair("user=", query.user), std::pair("task=", query.task),
                                   std::pair("before=", query.before)}) {
    if (value) path.append(1, std::exchange(separator, '&')).append(key).append(encoded(*value));
  }
  return call_api(server, {.path = path}, [](const Json& body) {
    body.at("entries").get<std::vector<Json>>();  // throws if it is no history
    return body;
  });
}

std::vector<protocol::Manifest> tasks(const Server& server) {
  return call_api(server, {.path = "/api/v1/tasks"}, [](const Json& body) {
    return body.at("tasks").get<std::vector<protocol::Manifest>>();
  });
}

Json tasks_with_solutions(const Server& server) {
  return call_api(server, {.path = "/api/v1/tasks?solutions=true"},
                  [](const Json& body) { return body.at("tasks"); });
}

Task task(const Server& server, std::string_view id) {
  return call_api(server, {.path = "/api/v1/tasks/" + encoded(id)}, [](const Json& body) {
    return Task{body, body.at("statement"), body.value("statement_closed", false), body};
  });
}

Json starters(const Server& server, std::string_view id) {
  return get_list(server, "/api/v1/tasks/" + encoded(id) + "/starters", "starters");
}

void read_attachment(const Server& server, std::string_view task, std::string_view name,
                     const TakeBlock& take) {
  read_file(server, "/api/v1/tasks/" + encoded(task) + "/attachment?name=" + encoded(name), take);
}

void read_pdf(const Server& server, std::string_view task, std::string_view language,
              const TakeBlock& take) {
  read_file(server, "/api/v1/tasks/" + encoded(task) + "/statements/" + encoded(language) + "/pdf",
            take);
}

void read_case_file(const Server& server, std::string_view session, std::string_view part,
                    const TakeBlock& take) {
  read_file(server, "/api/v1/sessions/" + encoded(session) + "/" + encoded(part), take);
}

Json record(const Server& server, std::string_view id) {
  return call_api(server, {.path = "/api/v1/sessions/" + encoded(id)}, [](const Json& body) {
    body.get<protocol::CaseResult>();  // throws if it is no record
    return body;
  });
}

Json contests(const Server& server) { return get_list(server, "/api/v1/contests", "contests"); }

Json standings(const Server& server, std::string_view contest) {
  return get_view(server, path_of(contest, "standings"));
}

Json contest_status(const Server& server, std::string_view contest) {
  return get_view(server, path_of(contest, "status"));
}

Json begin_homework(const Server& server, std::string_view contest) {
  return call_api(server, post_request(path_of(contest, "begin"), Json::object()), as_contest);
}

Json begin_sitting(const Server& server, std::string_view contest) {
  return call_api(server, post_request(path_of(contest, "begin"), {{"virtual", true}}), as_contest);
}

Json finish_sitting(const Server& server, std::string_view contest) {
  return call_api(server, post_request(path_of(contest, "finish"), Json::object()), as_contest);
}

Json recent_attempts(const Server& server, std::string_view contest) {
  return get_list(server, path_of(contest, "attempts"), "attempts");
}

Json messages(const Server& server, std::string_view contest) {
  return get_list(server, path_of(contest, "messages"), "messages");
}

std::string ask(const Server& server, std::string_view contest, const std::string& text) {
  return call_api(server, post_request(path_of(contest, "messages"), {{"text", text}}),
                  [](const Json& body) { return body.at("id").get<std::string>(); });
}

Attempt submit(const Server& server, const Identity& identity, const Submission& submission) {
  Json body = {{"task", submission.task}, {"stdio", submission.stdio}, {"files", Json::array()}};
  protocol::put_if(body, "name", identity.name);
  protocol::put_if(body, "contest", submission.contest);
  protocol::put_case_choice(body, submission.choice);
  for (const Submission::File& file : submission.files) {
    body["files"].push_back({{"name", file.name}, {"base64", base64_of(file.bytes)}});
  }
  return call_api(server, post_request("/api/v1/submissions", body), attempt_in);
}

Attempt attempt(const Server& server, std::string_view id) {
  return call_api(server, {.path = "/api/v1/attempts/" + encoded(id)}, attempt_in);
}

std::vector<std::string> file_names(const Server& server, std::string_view id) {
  return call_api(server, {.path = "/api/v1/attempts/" + encoded(id) + "/source"},
                  [](const Json& body) {
                    std::vector<std::string> names;
                    for (const char* list : {"files", "outputs"}) {
                      for (const Json& file : body.value(list, Json::array()))
                        names.push_back(file.at("name"));
                    }
                    return names;
                  });
}

void set_shared(const Server& server, Record kind, std::string_view id, bool is_shared) {
  const std::string folder = kind == Record::attempt ? "/api/v1/attempts/" : "/api/v1/sessions/";
  call_api(server,
           {.method = "POST", .path = folder + encoded(id) + (is_shared ? "/share" : "/unshare")},
           [](const Json& body) { return body.at("shared").get<bool>(); });
}

protocol::Report await_report(const Server& server, std::string_view id,
                              const WaitSettings& settings) {
  const Clock::time_point start = Clock::now();
  Clock::time_point last_answer = start;
  for (;;) {
    try {
      Attempt now = attempt(server, id);
      last_answer = Clock::now();
      if (now.report) return std::move(*now.report);
      if (now.state == "interrupted") {
        throw Failure({protocol::code::not_found,
                       "a stop of the server interrupted this attempt, so it has no result"});
      }
      if (now.problem) {
        throw Failure(
            {protocol::code::unavailable,
             "the submission stays in the queue, but is not being judged: " + *now.problem});
      }
      if (settings.on_progress) settings.on_progress(now);
    } catch (const Failure& failure) {
      if (!may_pass(failure) || Clock::now() - last_answer >= settings.patience) throw;
    }
    // The result is seen at most a tenth late, and a long queue costs the server little.
    std::this_thread::sleep_for(
        std::clamp((Clock::now() - start) / 10, shortest_pause, longest_pause));
  }
}

}  // namespace parley::sdk
