#include "runner/launcher.hpp"

namespace parley::runner {

Spawn keeper_spawn(const Launch& launch, const std::string& keeper_path,
                   const std::string& folder_as_shown) {
  Spawn spawn{.command = {keeper_path}};
  for (std::string word : launch.command) {
    if (word.starts_with(folder_mark) && !launch.folder.empty()) {
      word.replace(0, folder_mark.size(), folder_as_shown);
    }
    spawn.command.push_back(std::move(word));
  }
  spawn.order.wiring = launch.wiring;
  spawn.order.cpu_seconds = static_cast<std::uint64_t>(
      std::chrono::ceil<std::chrono::seconds>(last_resort_cpu_time(launch.limits)).count() + 1);
  // Half of the memory, so that endless recursion always ends the same way.
  spawn.order.stack_bytes = static_cast<std::uint64_t>(launch.limits.memory_mib) << 19U;
  return spawn;
}

Spawn LocalLauncher::prepare(const Launch& launch) const {
  Spawn spawn = keeper_spawn(launch, keeper_, launch.folder.string());
  if (launch.builds) spawn.working_folder = launch.folder;
  return spawn;
}

}  // namespace parley::runner
