#include "client/cli/upload_files.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "client/cli/output.hpp"
#include "client/cli/task_flags.hpp"
#include "client/cli/user_files.hpp"
#include "server/languages/language.hpp"

namespace parley::cli {
namespace {

// What fits into one request, once it is encoded.
constexpr std::size_t max_upload_bytes = std::size_t{23} << 20U;

// The folder may have the inputs and the user's programs too.
std::vector<std::string> outputs_in(const std::string& folder,
                                    const std::vector<std::string>& wanted) {
  std::vector<std::string> found;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    const auto key = base::output_key(name);
    const bool is_wanted = std::ranges::any_of(wanted, [&](const std::string& output) {
      return output == name || (key && base::output_key(output) == key);
    });
    if (is_wanted && entry.is_regular_file()) found.push_back(entry.path().string());
  }
  if (found.empty()) fail("{} has no output file; the first would be {}", folder, wanted.front());
  std::ranges::sort(found);
  return found;
}

}  // namespace

std::vector<sdk::Submission::File> read_upload(const SolutionFlags& solution,
                                               const sdk::Task& task) {
  const std::vector<std::string> wanted = names_in(task, "output_files");
  std::vector<std::string> sources;
  std::vector<std::string> outputs;
  for (const std::string& path : solution.files) {
    if (wanted.empty() || languages::language_of_file(path) != nullptr) {
      sources.push_back(path);
    } else if (std::filesystem::is_directory(path)) {
      for (std::string& file : outputs_in(path, wanted)) outputs.push_back(std::move(file));
    } else {
      outputs.push_back(path);
    }
  }
  std::vector<sdk::Submission::File> files;
  for (base::SourceFile& file : read_sources(sources, solution.language))
    files.push_back({std::move(file.name), std::move(file.text)});
  std::size_t size_bytes = 0;
  for (const std::string& path : outputs) {
    files.push_back({std::filesystem::path(path).filename().string(),
                     read_users_file(path, max_upload_bytes - size_bytes + 1)});
    size_bytes += files.back().bytes.size();
    if (size_bytes > max_upload_bytes) {
      fail("with {}, the files are over the {} MiB that one upload may have; send a zip, or fewer",
           path, max_upload_bytes >> 20U);
    }
  }
  return files;
}

}  // namespace parley::cli
