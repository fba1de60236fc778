#include "client/cli/server_target.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

#include "client/cli/credentials.hpp"
#include "client/cli/output.hpp"
#include "client/cli/task_flags.hpp"

namespace parley::cli {
namespace {

// The client stops a program that hangs, and a person who plays by hand may take any time.
constexpr const char* deadline_seconds = "86400";
constexpr std::string_view announcement = "listening on ";
constexpr std::string_view failure_mark = "parley-server: ";
constexpr std::string_view warning_mark = " warning ";
constexpr std::size_t max_log_bytes = 65536;

std::vector<std::string> environment_without_settings() {
  std::vector<std::string> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("PARLEY_")) kept.emplace_back(*entry);
  }
  return kept;
}

sandbox::Spawn server_spawn(const std::filesystem::path& data, const CommonFlags& flags,
                            Uploads uploads) {
  // A package's validator needs the sandbox, which comes with a judge.
  const bool has_judge = uploads == Uploads::judged || flags.package;
  std::vector<std::string> command = package_settings(flags);
  command.insert(command.begin(),
                 {base::sibling_program(sandbox::keeper::program_name).string(),
                  base::sibling_program("parley-server").string(), "serve", "--listen",
                  "127.0.0.1:0", "--data", data.string(), "--move-deadline", deadline_seconds,
                  "--session-deadline", deadline_seconds, "--judges", has_judge ? "1" : "0"});
  if (flags.package) {
    command.insert(command.end(), {"--offline", "--open-cases", "--task",
                                   std::filesystem::absolute(*flags.package).string()});
  }
  return {.command = std::move(command), .environment = environment_without_settings()};
}

// Waits for it, or for the pipe's end.
std::string first_line(const base::Descriptor& pipe) {
  fcntl(pipe.get(), F_SETFL, 0);
  std::string line;
  for (char c = 0; TEMP_FAILURE_RETRY(read(pipe.get(), &c, 1)) == 1 && c != '\n';) line += c;
  return line;
}

// What is in the pipe now.
std::string available_text(const base::Descriptor& pipe) {
  std::string text(max_log_bytes, '\0');
  const auto size = read(pipe.get(), text.data(), text.size());
  text.resize(size > 0 ? static_cast<std::size_t>(size) : 0);
  return text;
}

// The cause comes last, after any lines of the log.
std::string cause_in(const std::string& log) {
  const std::size_t at = log.find(failure_mark);
  std::string cause = at == std::string::npos ? log : log.substr(at + failure_mark.size());
  while (cause.ends_with('\n')) cause.pop_back();
  return cause;
}

// They name the parts of a package that are not used.
void pass_on_warnings(const std::string& log) {
  std::istringstream lines(log);
  for (std::string line; std::getline(lines, line);) {
    const std::size_t at = line.find(warning_mark);
    if (at != std::string::npos) warn(line.substr(at + warning_mark.size()));
  }
}

// Waits until it listens, and gives its URL.
std::string await_start(sandbox::Process& server, bool has_package) {
  const std::string line = first_line(server.output());
  if (!line.starts_with(announcement)) {
    server.finish();
    fail("{}: {}", has_package ? "cannot use the package" : "the private server did not start",
         cause_in(available_text(server.debug())));
  }
  if (has_package) pass_on_warnings(available_text(server.debug()));
  // Nobody reads its log, which would fill the pipe.
  server.debug().close();
  return line.substr(announcement.size());
}

sdk::Identity identity_of(const CommonFlags& flags) {
  if (!flags.token.empty()) return {};
  if (flags.name) return {.name = flags.name};
  // A container's user may have no name.
  const passwd* user = ::getpwuid(::getuid());
  return {.name = user != nullptr ? user->pw_name : "guest"};
}

}  // namespace

ServerTarget::ServerTarget(const CommonFlags& flags, Uploads uploads)
    : identity_(identity_of(flags)), package_(flags.package) {
  if (!flags.server)
    private_server_.emplace(server_spawn(private_data_.emplace().path(), flags, uploads));
  const auto address = sdk::parse_address(
      flags.server ? *flags.server : await_start(*private_server_, package_.has_value()));
  if (!address) throw sdk::Failure(address.error());
  server_ = {*address, flags.ca_file, std::chrono::seconds(flags.timeout_seconds), flags.token};
  if (flags.server) {
    apply_pin(server_, flags);
  } else {
    warn(fmt::format("offline: using a private server on this computer, which keeps nothing{}",
                     package_ ? "" : "; --server URL names another"));
  }
}

sdk::Task ServerTarget::task(const std::string& id) const {
  // The private server lists its one package after the built-in tasks.
  if (id == package_) return sdk::task(server_, sdk::tasks(server_).back().id);
  try {
    return sdk::task(server_, id);
  } catch (const sdk::Failure& failure) {
    const std::string& code = failure.code();
    if (code != protocol::code::unknown_task && code != protocol::code::not_found) throw;
  }
  std::vector<std::string> ids;
  for (const protocol::Manifest& known : sdk::tasks(server_)) ids.push_back(known.id);
  fail("the server has no task \"{}\"; its tasks are {}", id, fmt::join(ids, ", "));
}

}  // namespace parley::cli
