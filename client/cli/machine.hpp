// What this machine has to spare for running programs.
#pragma once

#include <cstdint>

namespace parley::cli {

int usable_cores();

// The least that the system and the cgroups of this process have left.
std::int64_t available_memory_kib();

// Raises the limit on open files towards `wanted`, and gives how many of those may be open.
int allow_open_files(int wanted);

}  // namespace parley::cli
