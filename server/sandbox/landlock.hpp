// Landlock is the Isolation that needs no namespace and no privilege. Landlock itself closes all
// files but those that a command is granted. A seccomp filter stops it at the calls that would
// reach further, and its keeper, which traces it, decides those and stands in for the mounts.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "server/sandbox/isolation.hpp"
#include "server/sandbox/keeper_pool.hpp"

namespace parley::sandbox {

inline constexpr int min_landlock_abi = 2;

// The kernel's, or that of PARLEY_LANDLOCK_ABI if it is lower. 0 if it has none.
int landlock_abi();

class Landlock final : public Isolation {
 public:
  // `folder` is private, and is for this object's own files.
  Landlock(const std::filesystem::path& folder, SandboxSettings settings,
           const std::vector<Toolchain>& toolchains);

  Process start(const RunSpec& spec) const override;
  std::filesystem::path precompiled_folder() const override { return folder_ / "precompiled"; }

 private:
  keeper::Request request_for(const RunSpec& spec, const Spawn& spawn,
                              const std::filesystem::path& scratch_folder) const;

  int abi_ = landlock_abi();
  SandboxSettings settings_;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> toolchain_;
  std::vector<std::string> environment_;
  mutable KeeperPool keepers_;
};

}  // namespace parley::sandbox
