// Judges filed solutions, wherever they come from, and compares each with what is expected of it.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "server/cli/filed_solution.hpp"
#include "server/judge/workshop.hpp"

namespace parley::cli {

struct Comparison {
  std::string path;
  std::string expected;  // in words
  judge::Problem skipped_because;
  protocol::Report report;
  bool as_expected = false;
  std::string shortfall;  // of a demand in submissions.yaml
};

// Why it cannot be judged on any machine, if it cannot.
judge::Problem why_unfit(const FiledSolution& solution);

// Each solution is judged as `job` with its files, `threads` at a time. Throws if none can be
// judged, or if the judge is at fault.
std::vector<Comparison> compare(const std::vector<FiledSolution>& solutions,
                                const protocol::Manifest& manifest, const judge::Job& job,
                                judge::Workshop& workshop, int threads);

// Skipped solutions aside.
bool all_as_expected(const std::vector<Comparison>& comparisons);

void print_json(std::ostream& out, const protocol::Manifest& manifest,
                const std::vector<Comparison>& comparisons);
void print_text(std::ostream& out, const protocol::Manifest& manifest,
                const std::vector<Comparison>& comparisons);

}  // namespace parley::cli
