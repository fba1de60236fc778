// An Isolation is a Sandbox that really keeps a command apart. Whatever the mechanism, the command
// sees the toolchain and its own folder read-only and a small private /tmp, and has no network, no
// /proc and no other process. If any of that cannot be set up, it does not run.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "server/sandbox/sandbox.hpp"

namespace parley::sandbox {

struct SandboxSettings {
  std::vector<std::filesystem::path> secrets;  // hidden even if they lie within the toolchain
  std::filesystem::path cgroup;                // a delegated one, or empty
  // More of them, with no link in their paths. It is asked as each command starts.
  std::function<std::vector<std::filesystem::path>()> later_secrets;
};

// Whether a sandbox shows what is at this path, which has no link, unless it is a secret.
inline bool is_in_toolchain(const std::filesystem::path& path) {
  return path.native().starts_with("/usr/");
}

class Isolation : public Sandbox {
 public:
  // What is moved here is seen by later commands, at `precompiled_path`.
  virtual std::filesystem::path precompiled_folder() const = 0;
};

// Their names, the quickest first.
std::vector<std::string> mechanisms();

// From now on this process tries no other. Call it while there is only one thread.
void force_mechanism(const std::string& name);

struct Choice {
  std::unique_ptr<Isolation> sandbox;
  std::string mechanism;
  std::string reason;  // why it is this one
};

// It says what is wrong with each mechanism, and the remedy.
struct NoIsolation : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The quickest mechanism that is seen to work here. `folder` is private, and is for its own files.
Choice choose_isolation(const std::filesystem::path& folder, const SandboxSettings& settings,
                        const std::vector<Toolchain>& toolchains);

}  // namespace parley::sandbox
