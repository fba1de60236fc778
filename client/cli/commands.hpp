// The commands of `parley`, and their flags as typed. A command gives its exit status, or throws
// one sentence on why it could not do its job.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace parley::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_lost_points = 1;
inline constexpr int exit_failure = 2;

struct CommonFlags {
  std::string client_name;            // how the user called this program
  std::optional<std::string> server;  // empty for offline play
  std::string ca_file;
  std::string fingerprint;
  int timeout_seconds = 15;
  std::optional<std::string> name;
  std::optional<std::string> contest;
  bool json = false;
  std::string token;                   // not typed: see credentials.hpp
  std::optional<std::string> package;  // TASK, if it is a path: see task_flags.hpp
  bool testlib = false;
  std::optional<std::string> time_limit;
};

// Exactly one of `files`, `command`, `reference` and `by_hand` is set.
struct SolutionFlags {
  std::vector<std::string> files;
  bool stdio = false;
  std::vector<std::string> command;
  bool reference = false;
  bool by_hand = false;
  std::optional<std::string> language;  // of the files, where their ending leaves a choice
};

// Of `play`, `stress` and `submit`.
struct PlayFlags {
  std::string task;
  SolutionFlags solution;
  std::optional<std::string> seed;
  std::optional<std::string> whole_case;  // a file's name, a package case's name, or JSON
  std::optional<std::string> case_of;     // the id of a record
  std::optional<std::string> params;
  std::optional<std::string> options;
  bool adversary = false;
  bool public_grader = false;
  bool is_stress = false;
  int stress_cases = 300;
  bool no_wait = false;
};

struct HistoryFlags {
  std::optional<std::string> user;
  std::optional<std::string> task;
  std::optional<std::string> before;
};

int list_tasks(const CommonFlags& common);
int show_task(const CommonFlags& common, const std::string& task);
int init_task(const CommonFlags& common, const std::string& task,
              const std::optional<std::string>& language);
int play(const CommonFlags& common, const PlayFlags& flags);  // `stress` too
int submit(const CommonFlags& common, const PlayFlags& flags);
int show_result(const CommonFlags& common, const std::string& id);
int replay(const CommonFlags& common, const std::string& id);
int download_case(const CommonFlags& common, const std::string& id);
int share(bool is_shared, const CommonFlags& common, const std::string& id);
int show_history(const CommonFlags& common, const HistoryFlags& flags);
int log_in(CommonFlags common, const std::optional<std::string>& username);
int log_out(const CommonFlags& common);
int begin_homework(const CommonFlags& common);
int begin_sitting(const CommonFlags& common);
int finish_sitting(const CommonFlags& common);
int show_standings(const CommonFlags& common);
int show_status(const CommonFlags& common);
int show_messages(const CommonFlags& common);
int ask_question(const CommonFlags& common, const std::vector<std::string>& words);

}  // namespace parley::cli
