// The files of an upload, from the paths that the user has typed.
#pragma once

#include <vector>

#include "client/cli/commands.hpp"
#include "client/sdk/submissions.hpp"
#include "client/sdk/tasks.hpp"

namespace parley::cli {

// Source, and for a task that takes outputs: those, a folder with them, or a zip.
std::vector<sdk::Submission::File> read_upload(const SolutionFlags& solution,
                                               const sdk::Task& task);

}  // namespace parley::cli
