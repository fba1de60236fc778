// What every Isolation shows a program, and holds it to.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "server/sandbox/isolation.hpp"

namespace parley::sandbox {

inline constexpr const char* program_folder = "/program";
inline constexpr std::array system_folders = {"/usr", "/bin", "/lib", "/lib64"};
inline constexpr std::array devices = {"/dev/null", "/dev/zero", "/dev/full", "/dev/urandom"};
inline constexpr std::uint64_t max_scratch_bytes = std::uint64_t{16} << 20U;

// Once, before the first run. It gives the settings with no link in their paths.
SandboxSettings prepare_for_runs(SandboxSettings settings);

std::vector<std::filesystem::path> settings_in_etc(const std::vector<Toolchain>& toolchains);
std::vector<std::string> environment_for(const std::vector<Toolchain>& toolchains);

// Those that exist now, in order. None lies within another.
std::vector<std::filesystem::path> secrets_in_toolchain(const SandboxSettings& settings);

// Otherwise it works in its scratch folder.
bool works_in_folder(const RunSpec& spec);

// With a cgroup, the file for joining it becomes the last of the extra descriptors.
void add_limits(const RunSpec& spec, const SandboxSettings& settings, Spawn& spawn);

}  // namespace parley::sandbox
