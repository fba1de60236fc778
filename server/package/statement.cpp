#include "server/package/statement.hpp"

#include "server/package/folder.hpp"

namespace parley::package {

std::string title_of(const Package& package) {
  if (package.names.empty()) return package.id;
  return package.names.contains("en") ? package.names.at("en") : package.names.begin()->second;
}

std::string default_statement(const Package& package) {
  for (const char* folder : {"statement", "problem_statement"}) {
    for (const std::filesystem::path& file : entries_of(package.root / folder)) {
      if (file.extension() == ".md") return read_text(package, file);
    }
  }
  return "# " + title_of(package) + '\n';
}

}  // namespace parley::package
