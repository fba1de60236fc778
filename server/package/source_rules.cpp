#include "server/package/source_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runner/language.hpp"

namespace parley::package {

protocol::Expected<std::vector<runner::SourceFile>> included_files(
    const Package& package, const std::vector<runner::SourceFile>& files) {
  const auto language = runner::language_of(files);
  if (!language) return language.error();
  const std::string code((*language)->package_code);
  if (!package.languages.empty() && std::ranges::count(package.languages, code) == 0) {
    return protocol::Error{
        protocol::code::bad_source,
        fmt::format("{} takes only {}", package.id, fmt::join(package.languages, ", "))};
  }
  std::size_t size_bytes = 0;
  for (const runner::SourceFile& file : files) size_bytes += file.text.size();
  if (size_bytes > package.code_bytes) {
    return protocol::Error{
        protocol::code::too_large,
        fmt::format("{} takes at most {} KiB of source", package.id, package.code_bytes >> 10U)};
  }
  for (const std::string& folder : {code, std::string("default")}) {
    if (package.included.contains(folder)) return package.included.at(folder);
  }
  return std::vector<runner::SourceFile>();
}

}  // namespace parley::package
