// Uploading source for the server to run, and following it to its result. These functions block,
// and throw Failure.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/sdk/client.hpp"

namespace parley::sdk {

struct Submission {
  struct File {
    std::string name;   // with no folder
    std::string bytes;  // in any encoding; the compiler gets exactly these
  };

  std::string task;
  std::vector<File> files;             // source, a task's output files, or one zip of those
  bool stdio = false;                  // the source has its own main, and speaks the line protocol
  protocol::CaseChoice choice;         // a whole suite, unless it has params or a case
  std::optional<std::string> contest;  // makes it a ranked attempt, which takes no choice
};

struct Attempt {
  std::string id;
  std::string task;
  std::string state;  // as protocol/schema.json lists them
  std::string created_at;
  int ahead = 0;                           // while it is queued
  double progress = 0;                     // 0..1, while it is judged
  std::optional<protocol::Report> report;  // once it is done
  std::optional<std::string> problem;      // why it cannot be judged now
  std::string contest;                     // its id, if the attempt is ranked
  bool samples_only = false;               // no secret case of the package is run
  bool rejudge_failed = false;             // so the report is the last good one
  std::vector<std::string> notes;          // of a receipt: what was made of its files
  bool is_virtual = false;                 // it is ranked in a virtual sitting
  std::string upsolves;  // the id of a finished contest, if it counts as upsolved there
};

struct WaitSettings {
  // For how long the server may be out of reach, as it is during a restart.
  std::chrono::milliseconds patience = std::chrono::minutes(2);
  std::function<void(const Attempt&)> on_progress;
};

// Gives the receipt, once the server has stored the submission. It is never sent twice.
Attempt submit(const Server& server, const Identity& identity, const Submission& submission);

Attempt attempt(const Server& server, std::string_view id);

// Of an upload's source and outputs.
std::vector<std::string> file_names(const Server& server, std::string_view id);

// Also throws if the attempt was interrupted, or waits on a server that has stopped judging.
protocol::Report await_report(const Server& server, std::string_view id,
                              const WaitSettings& settings = {});

enum class Record : std::uint8_t { attempt, session };

// Lets anyone who has its id see a record of the token's account, or takes that back.
void set_shared(const Server& server, Record kind, std::string_view id, bool is_shared);

}  // namespace parley::sdk
