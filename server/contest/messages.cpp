#include "server/contest/messages.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/store/messages.hpp"

namespace parley::contest {
namespace {

using store::Message;

constexpr std::size_t max_characters = 4000;
constexpr int max_unanswered = 20;

Expected<> check_text(const std::string& text) {
  if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
    return Error{code::bad_message, "the text is empty"};
  }
  if (protocol::count_characters(text) > max_characters) {
    return Error{code::too_large, fmt::format("a message may have {} characters", max_characters)};
  }
  return {};
}

}  // namespace

Expected<std::string> ask(const View& view, const std::string& text) {
  if (!view.contest.has_contestant(view.viewer)) {
    return Error{view.viewer ? code::forbidden : code::unauthorized,
                 "log in as a contestant to ask"};
  }
  if (const auto checked = check_text(text); !checked) return checked.error();
  const auto is_waiting = [&](const Message& message) {
    return message.asker == view.viewer->username && !message.answer;
  };
  const std::string& id = view.contest.definition.id;
  if (std::ranges::count_if(store::messages_of(view.database, id), is_waiting) >= max_unanswered) {
    return Error{code::limit,
                 fmt::format("{} of your questions are waiting for an answer, which is the limit",
                             max_unanswered)};
  }
  return store::add_message(
      view.database, id,
      {.asker = view.viewer->username, .question = text, .created_at = view.now});
}

Sentence announce(const Act& act) {
  const std::string text = act.fields.text("text");
  if (const auto checked = act.fields.result(text).and_then(check_text); !checked)
    return checked.error();
  store::add_message(act.database, act.id,
                     {.answer = text, .is_public = true, .created_at = act.now});
  if (act.contest.is_homework() && act.contest.is_sealed(act.now))
    act.remarks += "; a student sees it once she has begun";
  return "announced: " + text;
}

Sentence answer(const Act& act) {
  const std::string question = act.fields.text("question");
  const std::string text = act.fields.text("text");
  const bool is_public = act.fields.flag("public");
  if (const auto checked = act.fields.result(text).and_then(check_text); !checked)
    return checked.error();
  if (store::set_answer(act.database, act.id, question, text, is_public, act.now))
    return fmt::format("answered question {}{}: {}", question, is_public ? " for all" : "", text);
  return Error{code::not_found,
               fmt::format("this contest has no question \"{}\"", protocol::shorten(question, 64))};
}

Json messages_json(const View& view) {
  Json messages = Json::array();
  const bool lists_public = decide(view, view.contest).lists_messages;
  for (const Message& message : store::messages_of(view.database, view.contest.definition.id)) {
    const bool knows_asker = accounts::is_organiser(view.viewer) ||
                             (view.viewer && message.asker == view.viewer->username);
    if (!knows_asker && !(message.is_public && lists_public)) continue;
    Json& json = messages.emplace_back(
        Json{{"id", message.id},
             {"kind", message.asker ? "question" : "announcement"},
             {"text", message.asker ? message.question : message.answer.value_or("")},
             {"public", message.is_public},
             {"created_at", base::iso_time(message.created_at)}});
    if (knows_asker) protocol::put_if(json, "user", message.asker);
    if (!message.answered_at) continue;
    json.update({{"answer", message.answer.value_or("")},
                 {"answered_at", base::iso_time(*message.answered_at)}});
  }
  return messages;
}

}  // namespace parley::contest
