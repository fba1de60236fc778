// What a package asks of an upload's source, and what it adds to it.
#pragma once

#include <vector>

#include "runner/source.hpp"
#include "server/package/package.hpp"

namespace parley::package {

// Fails if the package does not take this source. Else gives the files that it adds to it.
protocol::Expected<std::vector<runner::SourceFile>> included_files(
    const Package& package, const std::vector<runner::SourceFile>& files);

}  // namespace parley::package
