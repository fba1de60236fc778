// What `check` says of the solutions that it has compared.
#pragma once

#include <ostream>
#include <vector>

#include "server/cli/comparison.hpp"

namespace parley::cli {

// Skipped solutions aside.
bool all_as_expected(const std::vector<Comparison>& comparisons);

void print_json(std::ostream& out, const protocol::Manifest& manifest,
                const std::vector<Comparison>& comparisons);
void print_text(std::ostream& out, const protocol::Manifest& manifest,
                const std::vector<Comparison>& comparisons);

}  // namespace parley::cli
