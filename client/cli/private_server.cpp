#include "client/cli/private_server.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <stdexcept>
#include <string_view>
#include <vector>

namespace parley::cli {
namespace {

// The runner stops a program that hangs, and a person who plays by hand may take any time.
constexpr const char* deadline_seconds = "86400";
constexpr std::string_view announcement = "listening on ";

std::vector<std::string> environment_without_settings() {
  std::vector<std::string> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("PARLEY_")) kept.emplace_back(*entry);
  }
  return kept;
}

runner::Spawn server_spawn(const std::filesystem::path& data, Uploads uploads) {
  return {.command = {runner::sibling_program(runner::keeper::program_name).string(),
                      runner::sibling_program("parley-server").string(), "serve", "--listen",
                      "127.0.0.1:0", "--data", data.string(), "--move-deadline", deadline_seconds,
                      "--session-deadline", deadline_seconds, "--judges",
                      uploads == Uploads::judged ? "1" : "0"},
          .environment = environment_without_settings()};
}

// Waits for it, or for the pipe's end.
std::string first_line(const runner::Descriptor& pipe) {
  fcntl(pipe.get(), F_SETFL, 0);
  std::string line;
  for (char c = 0; TEMP_FAILURE_RETRY(read(pipe.get(), &c, 1)) == 1 && c != '\n';) line += c;
  return line;
}

}  // namespace

PrivateServer::PrivateServer(Uploads uploads) : process_(server_spawn(data_.path(), uploads)) {
  const std::string line = first_line(process_.output());
  if (!line.starts_with(announcement)) {
    process_.finish();
    throw std::runtime_error("the private server did not start: " + first_line(process_.debug()));
  }
  url_ = line.substr(announcement.size());
  // Nobody reads its log, which would fill the pipe.
  process_.debug().close();
}

}  // namespace parley::cli
