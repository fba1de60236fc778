// The tasks of one command: the built-in ones, and the packages that flags and contest files name.
#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <vector>

#include "server/game/catalog.hpp"
#include "server/package/package_task.hpp"

namespace parley::cli {

class Tasks {
 public:
  Tasks();

  const game::Catalog& catalog() const { return catalog_; }
  std::list<package::PackageTask>& packages() { return packages_; }
  std::vector<std::filesystem::path> package_paths() const;

  // Loads a package, unless it is there already, and logs what it has that is not used. Throws
  // BrokenPackage, also if its id is taken.
  package::PackageTask& add_package(const std::filesystem::path& path,
                                    const package::Settings& settings);

 private:
  game::Catalog catalog_;
  std::list<package::PackageTask> packages_;
  std::map<std::filesystem::path, package::PackageTask*> by_path_;
};

}  // namespace parley::cli
