// A Cgroup holds the processes of one run, in a version 2 hierarchy that the operator has
// delegated. The kernel then accounts for their CPU time exactly and, if the parent has the
// controllers, enforces their memory and their number at every instant.
#pragma once

#include <filesystem>

#include "runner/files.hpp"
#include "runner/process_tree.hpp"

namespace parley::judge {

class Cgroup {
 public:
  // Turns on those of the memory and pids controllers that `parent` has, and removes what an
  // earlier server left in it. Throws if it is no cgroup that this user may change.
  static void prepare_parent(const std::filesystem::path& parent);

  Cgroup(const std::filesystem::path& parent, int memory_mib, int processes);
  Cgroup(const Cgroup&) = delete;
  Cgroup& operator=(const Cgroup&) = delete;
  ~Cgroup();

  // A process joins by writing "0" to this.
  runner::Descriptor open_entrance() const;
  runner::Usage usage() const;

 private:
  std::filesystem::path path_;
  int memory_mib_;
};

}  // namespace parley::judge
