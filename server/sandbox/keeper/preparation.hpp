// What a new process does to itself before it becomes the program.
#pragma once

#include "server/sandbox/keeper/contract.hpp"

namespace parley::sandbox::keeper {

// It takes its limits, and the pipes at input_fd and output_fd. False, with errno set, if it fails.
// It allocates nothing, so it may share the keeper's memory.
bool prepare_process(const Setup& setup);

}  // namespace parley::sandbox::keeper
