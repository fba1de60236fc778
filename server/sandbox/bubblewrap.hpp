// Bubblewrap is the Isolation that starts each command in fresh namespaces, under a seccomp filter.
#pragma once

#include <atomic>
#include <filesystem>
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

  std::filesystem::path precompiled_folder() const override {
    return root_.string() + precompiled_path;
  }

 private:
  std::vector<std::string> bubblewrap_command(const RunSpec& spec,
                                              const std::filesystem::path& pipe_folder) const;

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
