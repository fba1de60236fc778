// A TextReferee is one session of a problem package, as whoever runs the program sees it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/text_messages.hpp"

namespace parley::protocol {

// Open on one connection. Each has a thread and a sandbox on the server.
inline constexpr int max_text_sessions = 8;

// What the judge has for the running program.
struct TextNews {
  std::string input;
  bool input_has_ended = false;
  bool judge_is_waiting = false;  // it has heard all output, and says nothing until it hears more
};

class TextReferee {
 public:
  virtual ~TextReferee() = default;

  // Waits until a fresh process is wanted. Empty once the session has ended.
  virtual std::optional<RunProgram> next_run() = 0;

  // `ring` is called, on another thread, when there may be news or the session has ended. It must
  // neither wait nor use this object.
  virtual void on_news(std::function<void()> ring) = 0;
  // Never waits. Each piece of input is given once.
  virtual TextNews take_news() = 0;

  // Any bytes that the program wrote; a character may be split between two calls.
  virtual void give_output(std::string_view bytes) = 0;
  // The process has ended, with its failure if it had one.
  virtual void give_exit(std::optional<Verdict> reason, const std::string& message) = 0;

  virtual bool has_ended() = 0;
};

}  // namespace parley::protocol
