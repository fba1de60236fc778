// The command line of `parley`. CLI11 compiles slowly, so only this file includes it.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <iostream>

#include "client/cli/commands.hpp"
#include "protocol/text.hpp"

namespace parley::cli {
namespace {

constexpr int max_timeout_seconds = 3600;

void add_common_flags(CLI::App& app, CommonFlags& flags) {
  app.add_option("--server", flags.server, "The server's address")
      ->type_name("URL")
      ->envname("PARLEY_SERVER")
      ->capture_default_str();
  app.add_option("--name", flags.name, "Your name in the results; your login name by default")
      ->type_name("NAME");
  app.add_flag("--json", flags.json, "Print one JSON object");
  app.add_option("--ca-file", flags.ca_file, "Trust these PEM certificates, not the system's")
      ->type_name("FILE");
  app.add_option("--timeout", flags.timeout_seconds, "Seconds to wait for a silent server")
      ->check(CLI::Range(1, max_timeout_seconds))
      ->capture_default_str();
}

void add_play_flags(CLI::App& app, PlayFlags& flags) {
  app.add_option("TASK", flags.task, "A task that `parley tasks` lists")->required();
  app.add_flag("--reference", flags.reference, "Play the built-in reference solution")->required();
  app.add_option("--seed", flags.seed, "The same seed gives the same cases");
  auto* case_file =
      app.add_option("--case", flags.case_file, "Play only the case in this JSON file")
          ->type_name("FILE");
  app.add_option("--params", flags.params, R"(Play one random case, such as '{"n":7}')")
      ->type_name("JSON")
      ->excludes(case_file);
  app.add_option("--options", flags.options, R"(The task's options, such as '{"adversary":true}')")
      ->type_name("JSON");
}

int run(int argc, char** argv) {
  CommonFlags common;
  PlayFlags play_flags;
  CLI::App app("Plays interactive programming tasks against a Parley server.", "parley");
  app.set_version_flag("--version", "parley " PARLEY_VERSION);
  app.require_subcommand(0, 1);
  CLI::App* tasks_command = app.add_subcommand("tasks", "List the server's tasks");
  CLI::App* play_command = app.add_subcommand("play", "Play a task's whole suite, or one case");
  add_play_flags(*play_command, play_flags);
  for (CLI::App* command : {tasks_command, play_command}) add_common_flags(*command, common);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  } catch (const CLI::ParseError& mistake) {
    throw std::runtime_error(std::string(mistake.what()) + "; see --help");
  }
  if (*tasks_command) return list_tasks(common);
  if (*play_command) return play(common, play_flags);
  std::cerr << app.help();
  return exit_failure;
}

}  // namespace
}  // namespace parley::cli

int main(int argc, char** argv) {
  try {
    const int status = parley::cli::run(argc, argv);
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write the output");
    return status;
  } catch (const std::exception& failure) {
    std::cerr << "parley: " << parley::protocol::printable(failure.what()) << '\n';
    return parley::cli::exit_failure;
  }
}
