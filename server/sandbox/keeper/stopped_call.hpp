// A StoppedCall is the system call at which a traced thread waits for its keeper. This is all that
// depends on the processor. A thread may be killed at any moment, and nothing here then has effect.
#pragma once

#include <sys/types.h>
#include <sys/user.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace parley::sandbox::keeper {

#if defined(__x86_64__) || defined(__aarch64__)
inline constexpr bool knows_processor = true;
using Registers = user_regs_struct;
#else
inline constexpr bool knows_processor = false;
struct Registers {};
#endif

class StoppedCall {
 public:
  explicit StoppedCall(pid_t thread);

  pid_t thread() const { return thread_; }
  long number() const;
  std::uint64_t argument(int position) const;
  int int_argument(int position) const { return static_cast<int>(argument(position)); }

  // Each takes the position of an argument that points to the thread's memory.
  std::optional<std::string> read_path(int position) const;
  bool read(int position, void* bytes, std::size_t size) const;
  bool write(int position, const void* bytes, std::size_t size) const;

  // The kernel does not make the call, and the thread gets this result.
  void answer(long result) const;
  // The kernel makes it with this path. Then the thread must stop again, for `restore`.
  bool replace_path(int position, const std::string& path);
  bool is_changed() const { return stack_used_bytes_ > 0; }
  // A program may count on its registers being as it left them.
  void restore() const;

 private:
  pid_t thread_;
  Registers registers_{};
  Registers changed_{};
  std::size_t stack_used_bytes_ = 0;
};

}  // namespace parley::sandbox::keeper
