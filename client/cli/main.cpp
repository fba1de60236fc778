// The command line of `parley`. CLI11 compiles slowly, so only this file includes it.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <functional>
#include <iostream>
#include <string_view>

#include "client/cli/commands.hpp"
#include "client/cli/credentials.hpp"
#include "client/cli/forgotten_contest.hpp"
#include "client/cli/output.hpp"
#include "client/cli/task_flags.hpp"
#include "client/sdk/hang_up.hpp"
#include "server/base/mistyped_command.hpp"
#include "server/languages/language.hpp"
#include "server/sandbox/supervisor.hpp"

namespace parley::cli {
namespace {

constexpr int max_timeout_seconds = 3600;
constexpr int max_stress_cases = 100'000;

void add_common_flags(CLI::App& app, CommonFlags& flags) {
  app.add_option("--server", flags.server, "The server's address; without one, play offline")
      ->type_name("URL")
      ->envname("PARLEY_SERVER");
  app.add_option("--name", flags.name, "Play as a guest of this name, even if logged in")
      ->type_name("NAME");
  app.add_flag("--json", flags.json, "Print one JSON object");
  app.add_option("--ca-file", flags.ca_file, "Trust these PEM certificates, not the system's")
      ->type_name("FILE");
  app.add_option("--fingerprint", flags.fingerprint,
                 "Trust only the certificate with this SHA-256, as on your slip")
      ->type_name("HEX")
      ->envname("PARLEY_FINGERPRINT");
  app.add_option("--timeout", flags.timeout_seconds, "Seconds to wait for a silent server")
      ->check(CLI::Range(1, max_timeout_seconds))
      ->capture_default_str();
}

void add_task(CLI::App& app, std::string& task) {
  app.add_option("TASK", task, "A task that `parley tasks` lists, or the path of a problem package")
      ->required();
}

void add_package_flags(CLI::App& app, CommonFlags& flags) {
  app.add_flag("--testlib", flags.testlib, "With a package's path: its validator uses testlib");
  app.add_option("--time-limit", flags.time_limit, "With a package's path: its time limit")
      ->type_name("SECONDS");
}

void add_source_flags(CLI::App& app, PlayFlags& flags) {
  add_task(app, flags.task);
  app.add_option(
      "FILE", flags.solution.files,
      "The solution's source; for a task that takes outputs, those, their folder or zip");
  app.add_flag("--stdio", flags.solution.stdio, "FILE has a main, and speaks the line protocol");
  app.add_option("--language,--lang", flags.solution.language,
                 "FILE's language, where its ending leaves a choice: pypy")
      ->type_name("ID")
      ->needs("FILE");
  app.add_option("--seed", flags.seed, "The same seed gives the same cases");
  app.add_option("--options", flags.options, R"(The task's options: '{"partial_range":60}')")
      ->type_name("JSON");
  app.add_flag("--adversary", flags.adversary, "Play against a judge that picks the worst case");
}

void add_solution_flags(CLI::App& app, PlayFlags& flags) {
  add_source_flags(app, flags);
  app.add_flag("--reference", flags.solution.reference, "Play the built-in reference solution");
  app.footer("In place of FILE, `-- COMMAND...` runs any command that speaks the line protocol.");
}

void add_single_case_flags(CLI::App& app, PlayFlags& flags) {
  auto* whole_case = app.add_option("--case", flags.whole_case,
                                    "Play only this case: your own input, or a name such as "
                                    "sample/1; for a built-in task, JSON")
                         ->type_name("FILE");
  auto* case_of = app.add_option("--case-of", flags.case_of, "Play the case of this record again")
                      ->type_name("ID")
                      ->excludes(whole_case);
  app.add_option("--params", flags.params, R"(Play one random case, such as '{"n":7}')")
      ->type_name("JSON")
      ->excludes(whole_case, case_of);
}

void add_history_flags(CLI::App& app, HistoryFlags& flags) {
  app.add_option("--task", flags.task, "Only those of this task")->type_name("ID");
  app.add_option("--user", flags.user, "For an organiser: whose history")->type_name("USERNAME");
  app.add_option("--before", flags.before, "An older page, as the newer one names it")
      ->type_name("PAGE");
}

void require_one_solution(const SolutionFlags& flags, const CLI::App& command) {
  const int given = static_cast<int>(!flags.files.empty()) +
                    static_cast<int>(!flags.command.empty()) + static_cast<int>(flags.reference) +
                    static_cast<int>(flags.by_hand);
  if (given == 1) return;
  fail("{}: source files, -- COMMAND{} or --reference",
       given == 0 ? "say what to play" : "play only one of these",
       command.get_name() == "play" ? ", --by-hand" : "");
}

// One that was typed, and that only practice takes. Null if there is none.
const char* practice_flag(const CLI::App& command) {
  for (const char* name : {"--reference", "--by-hand", "--seed", "--case", "--params", "--options",
                           "--adversary", "--name", "--case-of", "--public-grader"}) {
    const CLI::Option* flag = command.get_option_no_throw(name);
    if (flag != nullptr && flag->count() > 0) return name;
  }
  return nullptr;
}

void require_ranked_flags(const CLI::App& command) {
  if (const char* name = practice_flag(command)) {
    fail("{} cannot be used in a ranked attempt; leave it out, or leave out --contest to practise",
         name);
  }
}

int status_of(const std::function<int()>& command) {
  try {
    const int status = command();
    if (std::fflush(stdout) != 0) fail("cannot write the output");
    return status;
  } catch (const std::exception& failure) {
    warn(failure.what());
    return exit_failure;
  }
}

int run(int argc, char** argv) {
  CommonFlags common{.client_name = argv[0]};
  PlayFlags flags;
  std::optional<std::string> language;
  std::string record_id;
  std::optional<std::string> username;
  std::vector<std::string> question;
  HistoryFlags history_flags;
  bool is_virtual = false;
  CLI::App app("Plays interactive programming tasks, offline or on a Parley server.", "parley");
  app.set_version_flag("--version", "parley " PARLEY_VERSION);
  app.require_subcommand(0, 1);

  std::function<int()> chosen;
  Fallback fallback = Fallback::offline;
  const auto add = [&](const char* name, const char* help, const std::function<int()>& action,
                       Fallback without_server = Fallback::offline) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&chosen, &fallback, action, without_server] {
      chosen = action;
      fallback = without_server;
    });
  };
  const auto add_online = [&](const char* name, const char* help,
                              const std::function<int()>& action) -> CLI::App& {
    return add(name, help, action, Fallback::latest_login);
  };
  add("tasks", "List the tasks", [&] { return list_tasks(common); });
  add_task(add("show", "Print a task's statement", [&] { return show_task(common, flags.task); }),
           flags.task);
  CLI::App& init = add("init", "Write a task's statement, starter and files into this folder",
                       [&] { return init_task(common, flags.task, language); });
  add_task(init, flags.task);
  init.add_option("--language,--lang", language,
                  languages::known_languages() + "; by default the first that the task takes");
  CLI::App& play_command =
      add("play", "Play a task's whole suite, or one case", [&] { return play(common, flags); });
  add_solution_flags(play_command, flags);
  play_command.add_flag("--by-hand", flags.solution.by_hand, "Play one case by typing");
  play_command.add_flag("--public-grader", flags.public_grader,
                        "Run it here on the examples or on --case, and only show the output");
  add_single_case_flags(play_command, flags);
  CLI::App& stress_command = add("stress", "Play random cases, small ones first, until one fails",
                                 [&] { return play(common, flags); });
  add_solution_flags(stress_command, flags);
  stress_command.add_option("--cases", flags.stress_cases, "Stop after this many")
      ->check(CLI::Range(1, max_stress_cases))
      ->capture_default_str();
  CLI::App& submit_command = add("submit", "Upload source for the server to run in its sandbox",
                                 [&] { return submit(common, flags); });
  add_source_flags(submit_command, flags);
  submit_command.get_option("FILE")->required();
  add_single_case_flags(submit_command, flags);
  submit_command.add_flag("--no-wait", flags.no_wait, "Print the receipt, and leave");
  for (CLI::App* command : {&play_command, &submit_command}) {
    command->add_option("--contest", common.contest, "Make it a ranked attempt in this contest")
        ->type_name("ID");
  }
  const auto add_on_record = [&](const char* name, const char* help, auto command,
                                 const char* id_help) {
    const auto action = [&common, &record_id, command] { return command(common, record_id); };
    add_online(name, help, action).add_option("ID", record_id, id_help)->required();
  };
  const char* const any_id = "The id of an attempt or a session";
  add_on_record("result", "Wait for a submission's result", show_result, "The id on its receipt");
  add_on_record("replay", "Print a stored session", replay, "The id of its record");
  add_on_record("download", "Save the input and the answer of an open case", download_case,
                "The id of its record");
  add_on_record("share", "Let anyone with its address see your attempt or session",
                std::bind_front(share, true), any_id);
  add_on_record("unshare", "Make it yours and the organisers' again", std::bind_front(share, false),
                any_id);
  add_history_flags(add_online("history", "List your uploads and games, newest first",
                               [&] { return show_history(common, history_flags); }),
                    history_flags);
  CLI::App& login = add("login", "Log in to a server, and keep the login",
                        [&] { return log_in(common, username); });
  login.add_option("USERNAME", username, "Asked for if it is left out");
  add_online("logout", "Revoke the login, and forget it", [&] { return log_out(common); });
  const char* const contest_help = "By default the only contest, or the only running one";
  const auto add_on_contest = [&](const char* name, const char* help, auto show) {
    CLI::App& command = add_online(name, help, [&common, show] { return show(common); });
    command.add_option("CONTEST,--contest", common.contest, contest_help)->type_name("ID");
  };
  CLI::App& begin =
      add_online("begin", "Start your own clock in homework, or in a virtual sitting",
                 [&] { return (is_virtual ? begin_sitting : begin_homework)(common); });
  CLI::Option* begun =
      begin.add_option("CONTEST,--contest", common.contest, "The contest")->type_name("ID");
  begin.add_flag("--virtual", is_virtual, "Sit a finished contest, ranked against its old results")
      ->needs(begun);
  add_online("finish", "End your virtual sitting early", [&] { return finish_sitting(common); })
      .add_option("CONTEST,--contest", common.contest, "The contest")
      ->type_name("ID")
      ->required();
  add_on_contest("standings", "Print a contest's standings", show_standings);
  add_on_contest("status", "Print your time, points and attempts in a contest", show_status);
  add_on_contest("messages", "Print a contest's announcements and answers", show_messages);
  CLI::App& ask = add_online("ask", "Ask a contest's organisers a question",
                             [&] { return ask_question(common, question); });
  ask.add_option("--contest", common.contest, contest_help)->type_name("ID");
  ask.add_option("TEXT", question, "The question, in quotes")->required();
  for (CLI::App* command : app.get_subcommands({})) {
    add_common_flags(*command, common);
    if (command->get_option_no_throw("TASK") != nullptr) add_package_flags(*command, common);
  }

  if (const auto advice = base::mistyped_command(app, {argv + 1, argv + argc})) {
    std::cerr << *advice;
    return exit_failure;
  }
  // CLI11 must not see the user's command, whose words it would take for its own.
  char** const end = argv + argc;
  char** const separator = std::find(argv, end, std::string_view("--"));
  if (separator != end) flags.solution.command.assign(separator + 1, end);
  try {
    app.parse(static_cast<int>(separator - argv), argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& mistake) {
    fail("{}; see --help", mistake.what());
  }
  if (!chosen) {
    std::cerr << app.help();
    return exit_failure;
  }
  if (common.contest && (play_command || submit_command)) {
    require_ranked_flags(*app.get_subcommands().front());
    fallback = Fallback::latest_login;
  }
  if (play_command || stress_command) {
    require_one_solution(flags.solution, *app.get_subcommands().front());
  } else if (separator != end) {
    fail("only play and stress take -- COMMAND");
  }
  // It starts no process, and must itself see Ctrl-C to put the terminal's echo back.
  if (login) return chosen();
  flags.is_stress = stress_command.parsed();
  const auto act = [&] {
    find_local_package(common, flags.task);
    return chosen();
  };
  const bool could_count =
      submit_command && !common.contest && practice_flag(submit_command) == nullptr;
  const auto ask_and_act = [&] {
    if (could_count) ask_for_forgotten_contest(common, flags);
    return with_credentials(common, fallback, act);
  };
  // Without a hang-up, the server would take Ctrl-C for a cut, and keep the sessions open.
  return sandbox::supervise([&] { return status_of(ask_and_act); }, sdk::hang_up);
}

}  // namespace
}  // namespace parley::cli

int main(int argc, char** argv) {
  return parley::cli::status_of([&] { return parley::cli::run(argc, argv); });
}
