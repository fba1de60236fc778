// An Expectation is the result that a filed solution must get on a whole suite. The solution states
// it in a comment: `Expected: partial 10..30`, or `Expected: wrong_answer|query_limit 0..0`.
#pragma once

#include <string_view>
#include <vector>

#include "protocol/expected.hpp"
#include "protocol/report.hpp"

namespace parley::protocol {

struct Expectation {
  std::vector<Verdict> verdicts;  // any one of them
  double min_score = 0;
  double max_score = 0;
};

// From the first line of `source` that is a `//` or `#` comment starting with "Expected:".
Expected<Expectation> read_expectation(std::string_view source);

bool is_met(const Expectation& expectation, const Report& report);

}  // namespace parley::protocol
