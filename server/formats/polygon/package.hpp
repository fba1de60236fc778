// A package of Polygon, standard or full. The steps below are taken in their order, and each may
// rely on those before it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/formats/folder.hpp"
#include "server/formats/olympiad.hpp"
#include "server/formats/polygon/element.hpp"
#include "server/formats/subtasks.hpp"

namespace parley::polygon {

struct Package : formats::Package {
  Element problem;
  std::optional<Element> testset;              // the one that is judged
  std::optional<task::Comparison> comparison;  // that stands in for a standard checker
  // By the name of a group, which is empty for the tests that are in none.
  std::map<std::string, std::vector<std::size_t>> group_positions;
  std::map<std::string, std::string> shown_groups;  // what the manifest calls them, if it has them
  task::Generation generation;
};

formats::Loaded load(const std::filesystem::path& folder, const formats::Settings& settings,
                     task::BlobStore& blobs);

void read_programs(Package& package);
void read_tests(Package& package);
void read_validators(Package& package);
void read_solutions(Package& package);
void read_handout(Package& package);

// A file or folder that `element` names, which need not exist. Throws if it is not in the package.
std::filesystem::path path_in(const Package& package, const Element& element, std::string name);
// By the element's `path`.
std::filesystem::path path_of(const Package& package, const Element& element);

// Why the <source> of a program cannot be built, if it cannot.
std::optional<std::string> why_unfit(const Package& package, const Element& source);
// Gives the program's own file the ending that tells what only the source's type does: Delphi, or
// if `may_be_pypy`, PyPy.
void name_by_type(task::Program& program, const Element& source, bool may_be_pypy);
// With the resources that it may need. Throws if it is unfit.
task::Program add_source(const Package& package, const Element& source);

}  // namespace parley::polygon
