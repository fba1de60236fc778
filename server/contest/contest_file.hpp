// The contest file, which docs/reference.md describes.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "server/contest/contest.hpp"
#include "server/contest/key_problem.hpp"
#include "server/formats/format.hpp"
#include "server/task/catalog.hpp"

namespace parley::contest {

inline constexpr std::size_t max_contest_file_bytes = std::size_t{64} * 1024;

// Each in the order in which a file is written.
std::vector<std::string_view> top_keys();
std::vector<std::string_view> task_keys();

// For a task with no `accepts`.
bool usually_accepts_remote(const protocol::Manifest& manifest, const Definition& definition,
                            bool on_honour);

// Loads the package at a path as the file gives it. It may throw BrokenPackage.
using PackageLoader =
    std::function<const task::Task&(const std::string& path, const formats::Settings&)>;

// With no `load_package`, the file may name only the catalog's tasks. A refusal names the file, the
// line and the fix.
Expected<Definition> parse_contest_file(std::string_view text, std::string file_name,
                                        const task::Catalog& catalog,
                                        const PackageLoader& load_package = {});

// For a file that was written from a form or from a command's flags.
tl::expected<Definition, KeyProblem> read_form(std::string_view text, const task::Catalog& catalog);

}  // namespace parley::contest
