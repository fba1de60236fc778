#include <iostream>
#include <stdexcept>

#include "server/cli/commands.hpp"
#include "server/cli/comparison.hpp"
#include "server/cli/contest_files.hpp"
#include "server/cli/private_workshop.hpp"
#include "server/game/practice.hpp"
#include "server/tasks/registry.hpp"

namespace parley::cli {
namespace {

bool names_a_file(const std::filesystem::path& subject) {
  return subject == "-" || subject.has_extension() || std::filesystem::exists(subject);
}

}  // namespace

int check(const CheckOptions& options) {
  const auto built_in = tasks::built_in();
  const game::Catalog catalog({built_in.begin(), built_in.end()});
  const auto task = catalog.find(options.subject);
  if (!task && names_a_file(options.subject))
    return check_contest_file(options.subject, catalog, options.json);
  if (!task) throw std::runtime_error(task.error().message);

  const protocol::Manifest& manifest = (*task)->manifest();
  const judge::Job job{
      .task = manifest.id,
      .task_version = manifest.version,
      .options = *game::read_options(manifest, nullptr),
      .cases = judge::cases_of(manifest, game::practice_suite(**task, options.seed))};
  PrivateWorkshop workshop(catalog, options.cgroup);
  const auto comparisons =
      compare(built_in_solutions(manifest.id), manifest, job, *workshop, options.judges);
  (options.json ? print_json : print_text)(std::cout, comparisons);
  return all_as_expected(comparisons) ? 0 : 1;
}

}  // namespace parley::cli
