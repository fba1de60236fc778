// Judges an upload to a package: all of its cases by its own grading, or some as all or nothing.
#pragma once

#include <functional>
#include <vector>

#include "runner/program.hpp"
#include "server/judge/job.hpp"
#include "server/judge/package_case.hpp"

namespace parley::judge {

// Fails if the package does not take this source. Else gives the files that it adds to it.
protocol::Expected<std::vector<runner::SourceFile>> included_files(
    const package::Package& package, const std::vector<runner::SourceFile>& files);

// Fills the result's sessions, and its grade.
void judge_on_package(const PackageBench& bench, const runner::Program& program, const Job& job,
                      const std::function<void(double)>& on_progress, JobResult& result);

}  // namespace parley::judge
