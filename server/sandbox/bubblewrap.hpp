// Bubblewrap is the Sandbox that starts each command in fresh namespaces, under a seccomp filter.
// The command sees the toolchain and its own folder read-only and a small private /tmp, and has no
// network, no /proc and no other process. If any of that cannot be set up, it does not run.
#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "server/sandbox/isolation.hpp"

namespace parley::sandbox {

inline constexpr const char* bubblewrap_path = "/usr/bin/bwrap";

class Bubblewrap final : public Isolation {
 public:
  // `folder` is private, and is for this object's own files.
  Bubblewrap(const std::filesystem::path& folder, SandboxSettings settings,
             const std::vector<Toolchain>& toolchains);

  Process start(const RunSpec& spec) const override;

  // What is moved here is seen by later commands, at `precompiled_path`.
  std::filesystem::path precompiled_folder() const override {
    return root_.string() + precompiled_path;
  }
  const std::filesystem::path& cgroup() const { return settings_.cgroup; }

 private:
  std::vector<std::string> bubblewrap_command(const RunSpec& spec,
                                              const std::filesystem::path& pipe_folder) const;
  void add_limits(const RunSpec& spec, Spawn& spawn) const;

  SandboxSettings settings_;
  std::filesystem::path folder_;
  std::filesystem::path root_;
  std::filesystem::path running_filter_;
  std::filesystem::path building_filter_;
  std::vector<std::string> toolchain_mounts_;
  std::vector<std::string> environment_;
  mutable std::atomic<std::uint32_t> starts_ = 0;
};

}  // namespace parley::sandbox
