// Upsolving: a contestant's ordinary upload to a task of a finished contest meets that contest's
// cases, and its points stand beside her score. It is practice in all else.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "protocol/client_messages.hpp"
#include "server/contest/disclosure.hpp"

namespace parley::contest {

struct Upsolve {
  // The ids of the contests that it counts for, and first the one whose cases it meets. Empty if it
  // is no upsolve.
  std::vector<std::string> contests;
  task::Settings options;
  std::optional<std::string> why_not;  // for one who may expect it to count
};

// What becomes of an upload that names no contest.
Upsolve plan_upsolve(const Audience& author, const task::Task& task,
                     const protocol::CaseChoice& choice);

// For the transaction that has stored a report of an upsolve.
void count_upsolve(Database& database, const store::Attempt& attempt);

// Queues the contest's upsolves of a task that its newest version has not judged, of one user or of
// all. Gives their number.
int rejudge_upsolves(Database& database, const std::string& contest, const std::string& task,
                     const std::optional<std::string>& user = {});

// One student's result on one task from what she did after the contest alone, by the contest's rule
// of scoring. It may be less than her score in the contest.
struct Upsolved {
  double score = 0;
  std::string best_attempt;
  // The most in each group, over the attempts whose Points::layout is this one.
  std::vector<double> groups;
  std::string layout;
};

// By username and task. Only those who have a judged attempt are in it.
using UpsolvedCells = std::map<std::pair<std::string, std::string>, Upsolved>;

struct UpsolvedFilter {
  std::optional<std::string> user;
  bool with_sittings = false;  // the attempts of virtual sittings that have ended count too
};

// As far as the audience may see: where the standings are not open, only her own, if she asks for
// those. It reads only the upsolves that were an improvement.
UpsolvedCells upsolved_in(const Audience& audience, const Contest& contest,
                          const UpsolvedFilter& filter = {});

}  // namespace parley::contest
