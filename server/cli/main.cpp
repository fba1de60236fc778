// The command line of parley-server.
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <functional>
#include <iostream>
#include <map>

#include "protocol/text.hpp"
#include "server/base/mistyped_command.hpp"
#include "server/cli/check_task.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/contest_commands.hpp"
#include "server/cli/new_task.hpp"
#include "server/cli/queue_keys.hpp"
#include "server/cli/season_commands.hpp"
#include "server/cli/service.hpp"
#include "server/cli/task_commands.hpp"
#include "server/cli/workers.hpp"
#include "server/languages/language.hpp"
#include "server/sandbox/isolation.hpp"
#include "server/sandbox/supervisor.hpp"

namespace parley::cli {
namespace {

constexpr int could_not_do_its_job = 2;
constexpr int max_judges = 256;

// Lets the environment set --move-deadline as PARLEY_MOVE_DEADLINE.
CLI::Option* from_environment(CLI::Option* option) {
  std::string name = "PARLEY_";
  for (const char c : option->get_single_name()) {
    name += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  }
  return option->envname(name);
}

// CLI11 reads the environment for every command, even one that was not typed, whose PARLEY_DATA
// would then undo the typed one's --data.
void read_environment_only_if_typed(CLI::App& parent) {
  for (CLI::App* command : parent.get_subcommands({})) {
    std::map<CLI::Option*, std::string> variables;
    for (CLI::Option* option : command->get_options()) {
      variables[option] = option->get_envname();
      option->envname("");
    }
    command->preparse_callback([variables](std::size_t /*arguments*/) {
      for (const auto& [option, variable] : variables) option->envname(variable);
    });
    read_environment_only_if_typed(*command);
  }
}

template <class T>
CLI::Option* add_setting(CLI::App& command, const char* flag, T& value, const char* help) {
  return from_environment(command.add_option(flag, value, help)->capture_default_str());
}

void add_seconds(CLI::App& command, const char* flag, base::Duration& value, const char* help) {
  using Seconds = std::chrono::duration<double>;
  const auto set = [&value](double seconds) {
    value = std::chrono::round<base::Duration>(Seconds(seconds));
  };
  from_environment(command.add_option_function<double>(flag, set, help))
      ->type_name("SECONDS")
      ->default_str(fmt::to_string(Seconds(value).count()))
      ->check(CLI::Range(0.001, 1e7).description(""));
}

void add_sandbox_flags(CLI::App& command, std::string& cgroup) {
  from_environment(
      command.add_option_function<std::string>("--sandbox", sandbox::force_mechanism,
                                               "Use this one, not the quickest that works"))
      ->check(CLI::IsMember(sandbox::mechanisms()));
  add_setting(command, "--cgroup", cgroup, "A delegated cgroup, to hold uploaded programs")
      ->type_name("DIR");
}

void add_package_flags(CLI::App& command, formats::Settings& settings) {
  command.add_flag("--testlib", settings.uses_testlib,
                   "The package's validator is written for testlib");
  command
      .add_option_function<double>(
          "--time-limit",
          [&settings](double seconds) { settings.time_limit = formats::time_limit_of(seconds); },
          "The package's time limit")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 600.0).description(""));
}

void add_practice_flags(CLI::App& command, formats::Settings& settings) {
  command.add_flag("--open-cases", settings.opens_secret_cases,
                   "Show the package's secret cases in practice");
  command.add_flag("--allow-stress", settings.allows_stress,
                   "Let `parley stress` use the package's generators");
}

void add_tls_flags(CLI::App& command, ServeOptions& options) {
  add_setting(command, "--tls-cert", options.tls_certificate_file,
              "A PEM certificate, in place of the server's own")
      ->type_name("FILE");
  add_setting(command, "--tls-key", options.tls_key_file, "Its PEM private key")->type_name("FILE");
  from_environment(command.add_flag("--plain-http", options.plain_http,
                                    "Speak no TLS, and take passwords in the clear"));
}

// Gives --queue.
CLI::Option* add_queue_flags(CLI::App& command, cluster::QueueOptions& options) {
  CLI::Option* url = add_setting(command, "--queue", options.url,
                                 "The NATS where the server and its workers meet");
  add_setting(command, "--queue-keys", options.keys_file, "This side's file from `queue-keys`")
      ->type_name("FILE");
  return url->type_name("nats://HOST:PORT");
}

void add_fleet_flags(CLI::App& command, cluster::FleetSettings& settings) {
  add_setting(command, "--reference-worker", settings.reference_worker,
              "Workers must be like this one, not like the server's machine")
      ->type_name("NAME");
  add_setting(command, "--speed-margin", settings.speed_margin_percent,
              "By how much a worker's speed may differ, for ranked jobs")
      ->type_name("PERCENT")
      ->check(CLI::Range(1, 10000).description(""));
}

void add_worker_flags(CLI::App& command, WorkerOptions& options) {
  add_queue_flags(command, options.queue)->required();
  add_setting(command, "--judges", options.judges, "Uploads that are judged at once")
      ->check(CLI::Range(1, max_judges));
  add_setting(command, "--name", options.name, "As organisers see it; the host's name by default");
  from_environment(
      command.add_option("--languages", options.languages, "Only these, such as cpp,python"))
      ->delimiter(',');
  add_setting(command, "--cache-mib", options.cache_mib, "Size of the tasks' files that it keeps")
      ->check(CLI::Range(1, 1 << 24).description(""));
  add_sandbox_flags(command, options.cgroup);
}

void add_serve_flags(CLI::App& command, ServeOptions& options) {
  const auto add_limit = [&](const char* flag, auto& value, const char* help, int max) {
    add_setting(command, flag, value, help)->check(CLI::Range(1, max));
  };
  add_setting(command, "--listen", options.net.listen,
              "Where to listen; 0.0.0.0:8080 for a classroom")
      ->type_name("HOST:PORT");
  add_tls_flags(command, options);
  from_environment(
      command.add_option("--contest", options.contest_files, "A contest file; may be repeated"))
      ->type_name("FILE")
      ->allow_extra_args(false);
  add_seconds(command, "--move-deadline", options.play.deadlines.move, "Time for one move");
  add_seconds(command, "--session-deadline", options.play.deadlines.session, "Time for one case");
  add_seconds(command, "--ping-interval", options.net.ping_interval, "Silence before a ping");
  add_seconds(command, "--resume-time", options.play.resume_time, "Time to return after a cut");
  add_limit("--max-message-bytes", options.net.max_message_bytes, "Size of a message", 1 << 26);
  add_limit("--max-depth", options.play.max_depth, "Nesting of a message", 512);
  add_limit("--max-open-sessions", options.play.max_open_sessions, "On one connection", 1 << 16);
  add_limit("--max-name-characters", options.play.max_name_characters, "Length of a name", 4096);
  add_limit("--max-connections", options.net.max_connections, "Open at once", 1 << 20);
  from_environment(command.add_option("--max-connections-per-address",
                                      options.net.max_connections_per_address,
                                      "Open at once; three quarters of all by default"))
      ->check(CLI::Range(1, 1 << 20));
  add_limit("--max-text-sessions", options.play.max_text_sessions, "Of packages, in all", 1 << 16);
  add_limit("--max-held-mib", options.net.max_held_mib, "Memory held for all clients", 1 << 20);
  add_limit("--max-absent-clients", options.play.max_absent_clients, "Awaited after a cut",
            1 << 20);
  add_limit("--max-unacked-bytes", options.play.max_unacked_bytes, "Kept for one resume", 1 << 30);
  from_environment(command.add_option("--task", options.packages,
                                      "A package to add and publish; may be repeated"))
      ->type_name("PACKAGE");
  add_package_flags(command, options.package);
  add_practice_flags(command, options.package);
  command.add_flag("--offline", options.is_offline)->group("");  // for `parley` alone
  add_setting(command, "--judges", options.judges,
              "Uploads that are judged here at once; 0 refuses all, unless there is a queue")
      ->check(CLI::Range(0, max_judges));
  add_queue_flags(command, options.queue);
  add_fleet_flags(command, options.fleet);
  add_sandbox_flags(command, options.cgroup);
  add_setting(
      command, "--clock-file", options.clock_file,
      "For rehearsals and tests: the time is what this file says, in milliseconds since 1970")
      ->type_name("FILE")
      ->check(CLI::ExistingFile);
  add_setting(command, "--guest-quota-mib", options.guest_quota_mib,
              "Size of all guests' records; beyond it the oldest are pruned")
      ->check(CLI::Range(0.001, 1e7).description(""));
  add_setting(command, "--account-quota-mib", options.account_quota_mib,
              "The same for each account's practice; ranked records are never pruned")
      ->check(CLI::Range(0.001, 1e7).description(""));
}

void add_results_flags(CLI::App& command, ResultsOptions& options) {
  command.add_option("--format", options.format, "How to print them")
      ->check(CLI::IsMember({"table", "csv", "json"}));
  command.add_option("--user", options.filter.user, "Only this user's");
  command.add_option("--task", options.filter.task, "Only this task's");
  command.add_option("--verdict", options.filter.verdict, "Only those with this verdict")
      ->check([](const std::string& name) {
        return protocol::verdict_named(name)
                   ? std::string()
                   : fmt::format("{} is not a verdict, as accepted and wrong_answer are", name);
      });
  command.add_option("--last", options.filter.last, "Only so many of the newest")
      ->check(CLI::Range(1, 1 << 30).description(""));
}

void add_judging_flags(CLI::App& command, CheckOptions& options) {
  command.add_option("--judges", options.judges, "Solutions that are judged at once")
      ->capture_default_str()
      ->check(CLI::Range(1, max_judges));
  add_sandbox_flags(command, options.cgroup);
}

void add_verify_flags(CLI::App& command, VerifyOptions& options) {
  command.add_option("--uploads", options.uploads, "How many to draw at random and judge again")
      ->capture_default_str()
      ->check(CLI::Range(0, 1 << 30).description(""));
  add_sandbox_flags(command, options.cgroup);
}

void add_check_flags(CLI::App& command, CheckOptions& options) {
  command.add_option("SUBJECT", options.subject, "A built-in task, a package or a contest file")
      ->required();
  add_package_flags(command, options.package);
  command.add_flag("--json", options.json, "Print one JSON object");
  command.add_option("--seed", options.seed, "Picks the suite")->capture_default_str();
  add_judging_flags(command, options);
}

int status_of(const std::function<int()>& command) {
  try {
    const int status = command();
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return status;
  } catch (const std::exception& failure) {
    std::cerr << "parley-server: " << protocol::printable_lines(failure.what()) << '\n';
    return could_not_do_its_job;
  }
}

// For a command that works in temporary folders, and that Ctrl-C may stop.
int leaving_nothing(
    const std::function<int()>& command, const std::function<void()>& on_signal = [] {}) {
  return sandbox::supervise([&] { return status_of(command); }, on_signal);
}

void add_data(CLI::App& command, std::string& data) {
  add_setting(command, "--data", data, "The data folder")->type_name("DIR");
}

// Runs before the command that was typed.
void settle_data_folder(const CLI::App& app, const CLI::App& check_command, std::string& data) {
  const CLI::App* command = &app;
  while (!command->get_subcommands().empty()) command = command->get_subcommands().front();
  const CLI::Option* flag = command->get_option_no_throw("--data");
  if (flag == nullptr) return;
  if (flag->count() == 0) {
    const std::string found = default_data_folder(data);
    // It needs no data folder and makes none, so an author needs no sudo for it.
    if (command == &check_command && is_closed_service_folder(found)) return;
    data = found;
  }
  act_as_service_in(data);
}

// Gives the group.
CLI::App& add_task_commands(CLI::App& app, std::string& data, TaskOptions& options, int& status) {
  CLI::App& group =
      *app.add_subcommand("tasks", "Keep the library of tasks, on a running server too");
  group.require_subcommand(1);
  const auto add = [&](const char* name, const char* help,
                       std::function<int()> action) -> CLI::App& {
    CLI::App& command = *group.add_subcommand(name, help);
    add_data(command, data);
    add_setting(command, "--clock-file", options.clock_file, "As for serve")
        ->check(CLI::ExistingFile)
        ->group("");
    return *command.callback([&status, action = std::move(action)] { status = action(); });
  };
  const auto add_for_id = [&](const char* name, const char* help,
                              std::function<int()> action) -> CLI::App& {
    CLI::App& command = add(name, help, std::move(action));
    command.add_option("ID", options.check.subject, "The task")->required();
    return command;
  };

  CLI::App& adding = add("add", "Add a package, or a new version of one",
                         [&] { return leaving_nothing([&] { return add_task(data, options); }); });
  adding.add_option("PATH", options.check.subject, "Its folder or zip")->required();
  adding.add_option("--id", options.check.package.id, "In place of the name of its folder or zip");
  adding.add_flag("--publish", options.publishes, "Open it to students at once");
  add_package_flags(adding, options.check.package);
  add_practice_flags(adding, options.check.package);
  adding.add_flag("--reset", options.forgets_settings,
                  "Forget the flags that it was added with before");
  add_judging_flags(adding, options.check);

  add_for_id("publish", "Open a task to students", [&] { return publish_task(data, options); });
  add_for_id("unpublish", "Close it again, unless a contest has opened it",
             [&] { return unpublish_task(data, options); });
  CLI::App& setting = add_for_id("set", "Choose what practice may see and run",
                                 [&] { return set_task_choices(data, options); });
  setting.add_flag_function(
      "--open-cases,!--no-open-cases",
      [&](std::int64_t count) { options.opens_secret_cases = count > 0; },
      "Show its secret cases in practice");
  setting.add_flag_function(
      "--allow-stress,!--no-allow-stress",
      [&](std::int64_t count) { options.allows_stress = count > 0; },
      "Let `parley stress` use its generators");
  add("list", "List the tasks", [&] {
    return list_tasks(data, options);
  }).add_flag("--json", options.check.json, "Print JSON");

  CLI::App& checking = add_for_id("check", "Judge a task's filed solutions", [&] {
    return leaving_nothing([&] { return check_stored_task(data, options); },
                           [&] { print_interrupted_check(options.check); });
  });
  checking.add_flag("--json", options.check.json, "Print one JSON object");
  add_judging_flags(checking, options.check);
  add_for_id("export", "Save a task's package as a zip", [&] { return export_task(data, options); })
      .add_option("FILE-OR-FOLDER,--to", options.target,
                  "A new file, or a folder; ID.zip by default");
  add_for_id("remove", "Delete a task with all its versions, and keep its results",
             [&] { return remove_task(data, options); });
  return group;
}

int run(int argc, char** argv) {
  languages::languages();  // a bad file of the operator's must stop any command at its start
  CLI::App app("Parley's judge server", "parley-server");
  app.set_version_flag("--version", "parley-server " PARLEY_VERSION);
  app.require_subcommand(1);

  int status = 0;
  std::string data = "parley-data";
  const auto add_command = [&](const char* name, const char* help, auto action) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&status, action] { status = action(); });
  };
  const auto with_data = [&](CLI::App& command) -> CLI::App& {
    add_data(command, data);
    return command;
  };

  ServeOptions serve_options;
  add_serve_flags(
      with_data(add_command("serve", "Run the judge", [&] { return serve(data, serve_options); })),
      serve_options);
  WorkerOptions worker;
  add_worker_flags(add_command("worker", "Judge for a server, through its queue",
                               [&] {
                                 const cluster::Access access =
                                     cluster::access_for(worker.queue, cluster::Role::worker);
                                 return leaving_nothing([&] { return work(worker, access); },
                                                        hand_back_jobs);
                               }),
                   worker);
  bool workers_as_json = false;
  with_data(add_command("workers", "Show a running server's workers, their load and the wait", [&] {
    return list_workers(data, workers_as_json);
  })).add_flag("--json", workers_as_json, "Print one JSON object");
  add_queue_keys_command(app);
  ResultsOptions results;
  add_results_flags(with_data(add_command("results", "List stored sessions",
                                          [&] { return list_results(data, results); })),
                    results);
  VerifyOptions verify_options;
  add_verify_flags(
      with_data(add_command(
          "verify", "Run the stored sessions through the rules, and judge some uploads, again",
          [&] { return leaving_nothing([&] { return verify(data, verify_options); }); })),
      verify_options);
  add_users_commands(app, data, with_data);
  add_contest_commands(app, data, with_data);
  add_season_commands(app, data, with_data);
  TaskOptions task_options;
  add_new_task_command(add_task_commands(app, data, task_options, status));
  std::string backup;
  with_data(add_command("restore", "Make a new data folder from a backup",
                        [&] { return restore_backup(data, backup); }))
      .add_option("FILE", backup, "The backup")
      ->required();
  DoctorOptions doctor_options;
  CLI::App& doctor_command = add_command("doctor", "Try the sandbox and each language", [&] {
    return leaving_nothing([&] { return doctor(doctor_options); });
  });
  doctor_command.add_flag("--json", doctor_options.json, "Print one JSON object");
  add_sandbox_flags(doctor_command, doctor_options.cgroup);
  CheckOptions check_options;
  CLI::App& check_command =
      add_command("check", "Check a contest file, or judge a task's filed solutions", [&] {
        return leaving_nothing([&] { return check(data, check_options); },
                               [&] { print_interrupted_check(check_options); });
      });
  add_check_flags(with_data(check_command), check_options);

  read_environment_only_if_typed(app);
  app.parse_complete_callback([&] { settle_data_folder(app, check_command, data); });
  if (const auto advice = base::mistyped_command(app, {argv + 1, argv + argc})) {
    std::cerr << *advice;
    return could_not_do_its_job;
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : could_not_do_its_job;
  }
  return status;
}

}  // namespace
}  // namespace parley::cli

int main(int argc, char** argv) {
  return parley::cli::status_of([&] {
    spdlog::set_default_logger(spdlog::stderr_color_mt("parley"));
    spdlog::set_pattern("%Y-%m-%d %T.%e %^%l%$ %v");
    return parley::cli::run(argc, argv);
  });
}
