#include "server/similarity/comparison.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/base/files.hpp"
#include "server/sandbox/isolation.hpp"
#include "server/sandbox/run.hpp"

namespace parley::similarity {
namespace {

namespace fs = std::filesystem;
namespace code = protocol::code;
using protocol::Error;
using protocol::Json;

constexpr const char* node = "/usr/bin/node";
constexpr std::chrono::seconds max_time{120};
constexpr int max_mib = 2048;

fs::path bundle() {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() /
         "share/parley/similarity.cjs";
}

std::optional<std::string> lack() {
  if (access(node, X_OK) != 0)
    return fmt::format("comparing uploads needs {}; install Debian's package nodejs", node);
  if (!exists(bundle()))
    return fmt::format("comparing uploads needs {}; build with scripts/build", bundle().string());
  return std::nullopt;
}

}  // namespace

protocol::Expected<Json> compare(const Json& input) try {
  if (const auto missing = lack()) return Error{code::unavailable, *missing};
  const base::TemporaryFolder folder;
  const fs::path own = folder.path() / "program";
  base::write_file(own / "input.json", protocol::dump(input));
  copy_file(bundle(), own / "main.cjs");
  const auto sandbox = sandbox::choose_isolation(folder.path(), {}, {}).sandbox;
  // The sandbox's limit comes first, since Node.js would only crash at its own.
  sandbox::Run run(*sandbox,
                   {.command = {node, "--v8-pool-size=1",
                                fmt::format("--max-old-space-size={}", 2 * max_mib), "main.cjs"},
                    .folder = own,
                    .builds = true,
                    .limits = {max_time, max_mib},
                    .input_file = own / "input.json"});
  std::string output;
  while (const auto more = run.receive()) output += *more;
  const sandbox::Ending ending = run.finish();
  if (ending.breach) {
    return Error{code::limit, fmt::format("comparing them takes more than {} s or {} MiB of memory",
                                          max_time.count(), max_mib)};
  }
  if (!ending.is_clean()) {
    return Error{code::unavailable,
                 "comparing uploads needs Node.js 18 or later, and this one failed: " +
                     protocol::printable(protocol::shorten(ending.debug_output, 400))};
  }
  return Json::parse(output);
} catch (const sandbox::NoIsolation& failure) {
  return Error{code::unavailable,
               fmt::format("uploads are compared in the sandbox, and {}", failure.what())};
}

std::optional<std::string> problem() {
  const Json none = Json::array();
  const auto found =
      compare({{"language", "cpp"}, {"starters", none}, {"statements", none}, {"uploads", none}});
  return found ? std::nullopt : std::optional(found.error().message);
}

}  // namespace parley::similarity
