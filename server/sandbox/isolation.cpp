#include "server/sandbox/isolation.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "protocol/text.hpp"
#include "server/sandbox/bubblewrap.hpp"
#include "server/sandbox/run.hpp"

namespace parley::sandbox {
namespace {

std::string forced_mechanism;

}  // namespace

std::vector<std::string> mechanisms() { return {"bubblewrap"}; }

void force_mechanism(const std::string& name) { forced_mechanism = name; }

Choice choose_isolation(const std::filesystem::path& folder, const SandboxSettings& settings,
                        const std::vector<Toolchain>& toolchains) {
  auto sandbox = std::make_unique<Bubblewrap>(folder, settings, toolchains);
  run_to_end(*sandbox, {.command = {"/bin/true"}, .limits = {std::chrono::seconds(5), 64}});
  return {std::move(sandbox), "bubblewrap", "it works"};
}

}  // namespace parley::sandbox
