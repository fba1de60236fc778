// The files that commands save for an organiser. Each appears whole or not at all, and its name is
// then printed. A failure throws.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/contest/exports.hpp"
#include "server/store/data_folder.hpp"

namespace parley::cli {

// Saves none if the folder has a file with the name of one, unless `may_replace`.
void save_in_folder(const std::vector<contest::Export>& exports,
                    const std::filesystem::path& folder, bool may_replace);

// `target` is a new file, or a folder in which it gets `name`, or empty for the working folder.
// `write` fills the file whose path it is given.
void save_file(std::filesystem::path target, const std::string& name,
               const std::function<void(const std::filesystem::path&)>& write);

// Ctrl-C ends it by its signal, once what it had written is removed. With `keep`, `target` is a
// folder, where only so many of the data folder's series stay once the new backup is whole.
void save_backup(const store::DataFolder& data, const std::filesystem::path& target, base::Time now,
                 std::optional<std::size_t> keep);

}  // namespace parley::cli
