// The seccomp filters of the sandbox. They list what is allowed, and all else fails with an error,
// so that a runtime which tries something optional carries on.
#pragma once

#include <cstdint>
#include <string>

namespace parley::sandbox {

enum class Purpose : std::uint8_t {
  running,
  building,
  watched,  // either, with no namespaces: the keeper is asked about some calls
};

// A BPF program, as the kernel reads it.
std::string syscall_filter(Purpose purpose);

}  // namespace parley::sandbox
