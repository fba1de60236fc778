// parley-keeper is the parent of one program. It sets the program's resource limits, adopts its
// orphans, and kills its whole tree when the program ends or the control socket is closed, which
// also happens when whoever started it dies. Then it writes a Report to that socket.
//
//     parley-keeper COMMAND...       with its Setup waiting on the control socket
#pragma once

#include <cstdint>

namespace parley::sandbox::keeper {

inline constexpr const char* program_name = "parley-keeper";

// The keeper's descriptors. Its 0, 1 and 2 stay the program's, but for those that `Wiring`
// replaces.
inline constexpr int control_fd = 3;
inline constexpr int input_fd = 4;
inline constexpr int output_fd = 5;
inline constexpr int first_extra_fd = 6;  // for a sandbox to use

enum class Wiring : std::uint8_t {
  standard,  // the exchange is on standard input and output
  side,      // it is on descriptors 3 and 4, where printing cannot disturb it
};

// A limit of 0 is left as it is.
struct Setup {
  Wiring wiring = Wiring::standard;
  std::uint64_t cpu_seconds = 0;
  std::uint64_t stack_bytes = 0;  // which the program may raise
  std::uint64_t address_space_bytes = 0;
  std::uint64_t file_bytes = 0;
  std::uint64_t open_files = 0;
  std::uint64_t processes = 0;
  // If set, the tree is traced for its CPU time, and stopped when its ended processes are past
  // this.
  std::int64_t traced_cpu_microseconds = 0;
  // The program's globals. If it cannot have so much, it does not start, and the error is ENOMEM.
  std::uint64_t image_bytes = 0;
  int niceness = 0;
  std::uint32_t user = 0;  // that the program is to run as, if the keeper is root
  int cgroup_fd = 0;       // an open cgroup.procs, for the program to join
};

struct Report {
  int start_error = 0;  // errno, if the command could not be started
  int wait_status = 0;
  // A later program could see a trace of this one, in the scratch folder or in the keeper's memory,
  // whose peak each program starts with.
  bool has_marked_keeper = false;
  bool filled_scratch_folder = false;
  std::int64_t cpu_microseconds = 0;  // of the whole tree
  std::int64_t peak_memory_kib = 0;   // of its largest process
};

}  // namespace parley::sandbox::keeper
