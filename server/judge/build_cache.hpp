// A BuildCache makes each build once. It keeps those that were used last, and compile errors that
// are certain. Whoever asks for a build that is being made waits, and shares the outcome. Any
// thread may use it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "server/base/files.hpp"
#include "server/languages/program.hpp"

namespace parley::judge {

using MakeBuild = std::function<languages::Built(const std::filesystem::path& folder)>;

// Several jobs may run it at once, so nothing may write to its folder.
struct Build {
  Build(const std::filesystem::path& work_folder, const MakeBuild& make)
      : folder(work_folder), built(make(folder.path())) {}

  base::TemporaryFolder folder;
  languages::Built built;
};

class BuildCache {
 public:
  static constexpr std::size_t max_builds = 256;
  static constexpr std::uintmax_t max_bytes = std::uintmax_t{128} << 20U;
  static constexpr std::uintmax_t max_bytes_of_a_build = std::uintmax_t{16} << 20U;

  explicit BuildCache(std::filesystem::path work_folder) : work_folder_(std::move(work_folder)) {}

  // `key` stands for all that decides the build. The build lasts for as long as it is held.
  std::shared_ptr<const Build> get(const std::string& key, const MakeBuild& make);
  // Forgets all but those that are being made.
  void clear();

 private:
  struct Entry {
    std::string key;
    std::shared_future<std::shared_ptr<const Build>> build;
    std::optional<std::uintmax_t> bytes;  // empty while it is being made
  };

  // Empty if the build is not to be kept.
  std::optional<std::uintmax_t> bytes_to_keep(const Build& build) const;
  void settle(std::list<Entry>::iterator entry, std::optional<std::uintmax_t> bytes);

  std::filesystem::path work_folder_;
  std::mutex mutex_;
  std::list<Entry> entries_;  // the last used first
};

}  // namespace parley::judge
