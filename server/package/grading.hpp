// Walks a package's groups, asks for the result of each case that must be run, and grades each
// group. It runs nothing itself.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/manifest.hpp"
#include "protocol/verdict.hpp"
#include "server/package/package.hpp"

namespace parley::package {

// The result of a case or a group, as graders read and write it.
struct Mark {
  std::string code = "AC";  // or WA, TLE, RTE, JE
  double score = 0;

  bool is_accepted() const { return code == "AC"; }
};

std::string_view code_of(protocol::Verdict verdict);

struct Examiner {
  std::function<Mark(const Case& item, const Grading& of_its_group)> run_case;
  std::function<Mark(const std::vector<Mark>& marks, const Words& flags)> run_grader;
};

// The marks of the groups that were reached, by name; the root's is at "". The first JE ends it
// all.
std::map<std::string, Mark> grade(const Package& package, const Examiner& examiner);

// Those that a report shows. A pass-fail package has one, worth 100.
std::vector<protocol::Group> groups_of(const Package& package);
// The one of them that a case is shown under.
std::string group_of(const std::vector<protocol::Group>& groups, const Case& item);
// The name under which grade() gives its mark.
std::string node_name(const protocol::Group& group);

// Throws BrokenPackage if it cannot be graded.
void check_grading(const Package& package);

}  // namespace parley::package
