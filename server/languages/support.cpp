#include "server/languages/support.hpp"

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "server/languages/program.hpp"

namespace parley::languages {

protocol::Expected<sandbox::Ending> add_support(const Language& language, const Recipe& recipe,
                                                const sandbox::Sandbox& sandbox,
                                                const std::filesystem::path& folder) {
  // No solution has a say in a key, so there are only a few for each task.
  static std::map<std::vector<std::string>, std::string> objects;
  static std::mutex mutex;
  std::vector<std::string> key = recipe.compile_support;
  for (const base::SourceFile& file : recipe.support) key.push_back(file.text);

  const std::scoped_lock lock(mutex);
  if (!objects.contains(key)) {
    const base::TemporaryFolder work(folder);
    auto ending = compile(language, {.files = recipe.support, .compile = recipe.compile_support},
                          sandbox, work.path());
    if (!ending || !ending->is_clean()) return ending;
    std::string object;
    base::read_blocks(work.path() / support_object, [&](std::string_view more) { object += more; });
    objects[key] = std::move(object);
  }
  base::write_file(folder / support_object, objects[key]);
  return sandbox::Ending();
}

}  // namespace parley::languages
