#include "server/library/addition.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "protocol/text.hpp"
#include "server/judge/generation.hpp"
#include "server/library/package_files.hpp"
#include "server/library/time_limit.hpp"
#include "server/store/contests.hpp"
#include "server/store/ranked.hpp"
#include "server/task/stored_form.hpp"

namespace parley::library {
namespace {

namespace fs = std::filesystem;
using store::Database;
using store::StoredTask;
using task::BrokenPackage;

// All that is stored of a version.
struct NewVersion {
  task::TaskSpec spec;
  std::string source_key;
  std::string package_files;
  std::vector<task::Hash> blobs;
};

void set_time_limit(task::TaskSpec& spec, std::chrono::milliseconds limit) {
  spec.manifest.limits.cpu_time = limit;
  spec.timing.reset();
}

// A title alone does not tell: ten years of tasks have many a "Sum".
bool looks_like(const task::TaskSpec& one, const task::TaskSpec& other) {
  if (one.manifest.title != other.manifest.title) return false;
  const auto& statement = one.handout.statements.front();
  const auto& other_statement = other.handout.statements.front();
  if (statement.markdown == other_statement.markdown && statement.pdf == other_statement.pdf)
    return true;
  std::set<task::Hash> sources;
  for (const task::FiledSolution& solution : one.solutions) {
    for (const task::File& file : solution.program.files) sources.insert(file.hash);
  }
  return std::ranges::any_of(other.solutions, [&](const task::FiledSolution& solution) {
    return std::ranges::any_of(solution.program.files,
                               [&](const task::File& file) { return sources.contains(file.hash); });
  });
}

// Within a transaction, since the number depends on what other processes have added meanwhile.
Change store_version(Database& database, StoredTask& stored, NewVersion version,
                     const task::BlobSource& blobs) {
  const bool is_known = stored.newest.number > 0;
  version.spec.manifest.version = stored.newest.number;
  const bool is_same = is_known && version_of(version.spec) == stored.newest.hash;
  if (!is_same) {
    version.spec.manifest.version = store::last_version_number(database, stored.id) + 1;
    stored.newest = {version.spec.manifest.version, version_of(version.spec), base::system_time()};
  }
  stored.newest.source_key = version.source_key;
  store::put_version(database, stored, stored_form(version.spec), version.package_files,
                     version.blobs);
  store::add_secret_cases(database, task::Task(std::move(version.spec), blobs, nullptr));
  if (is_same) return Change::unchanged;
  return is_known ? Change::new_version : Change::new_task;
}

class Addition {
 public:
  Addition(Package& package, const AddOptions& options, const store::DataFolder& folder,
           Versions& versions)
      : package_(package),
        options_(options),
        folder_(folder),
        versions_(versions),
        database_(folder.open()),
        notes_(package.loaded.notes) {}

  Added run() {
    const base::Descriptor keeping = versions_.blobs().keep();
    read_own_files();
    const auto known = store::find_task(database_, package_.id());
    if (known && is_outdated_by(*known)) return leave_as_it_is(*known);

    if (!known || !take_up(*known)) make_files(known);
    refuse_namesake(known);
    if (const auto& timing = package_.loaded.spec.timing) {
      task::TaskSpec untimed = version_.spec;
      untimed.timing = timing;
      const auto limit =
          time_limit_for(untimed, versions_, folder_.time_limits_file(), options_, notes_);
      if (limit) set_time_limit(version_.spec, *limit);
    }
    options_.on_progress({"storing the task"});
    return commit([&](StoredTask& stored) {
      stored.settings.uses_testlib = package_.settings.uses_testlib;
      stored.settings.time_limit = package_.settings.time_limit;
      if (options_.is_served) stored.served_key = package_key_;
      return store_version(database_, stored, std::move(version_), versions_.blobs());
    });
  }

 private:
  void read_own_files() {
    if (!options_.keeps_package) return;
    const fs::path& root = package_.loaded.root;
    if (fs::equivalent(root, folder_.path()))
      throw BrokenPackage("parley.db", "a package cannot be the data folder too");
    version_.package_files = list_package_files(root, package_.blobs, notes_, options_.on_progress);
    const formats::Settings& settings = package_.settings;
    package_key_ = task::hash_of(
        fmt::format("{} {} {}", task::hash_of(version_.package_files), settings.uses_testlib,
                    settings.time_limit.value_or(std::chrono::milliseconds()).count()));
    generation_key_ = version_of_generation(package_.loaded.spec, package_.loaded.generation);
    // A newer Parley may read the same files in a better way.
    version_.source_key = package_key_ + version_of(package_.loaded.spec) + generation_key_;
  }

  // As the next version of an unrelated task, it would push that out of its contests, and be open
  // to all who know that one. A contest keeps a removed task's id open too.
  void refuse_namesake(const std::optional<StoredTask>& known) {
    if (!package_.settings.id.empty() && !options_.is_named_by_contest) return;
    const task::Task* other = known ? versions_.with_hash(known->newest.hash) : nullptr;
    if (other != nullptr && looks_like(other->spec(), version_.spec)) return;
    const std::string& id = package_.id();
    const auto contest = store::contest_with_task(database_, id);
    // `serve --task` practises on whatever it is given.
    const bool may_take_id = other == nullptr || (options_.is_served && options_.publishes);
    if ((!contest && may_take_id) || !store::has_other_cases(database_, version_.spec)) return;
    throw BrokenPackage(
        id,
        fmt::format("another task has this id{}{}, with other cases; give this one an "
                    "id of its own, or replace that task with `tasks add PATH --id {}`",
                    other != nullptr
                        ? fmt::format(" (\"{}\")", protocol::shorten(other->manifest().title, 80))
                        : "",
                    contest ? " in contest " + *contest : "", id));
  }

  bool is_outdated_by(const StoredTask& known) const {
    return options_.is_served && !package_key_.empty() && known.served_key == package_key_ &&
           !known.newest.source_key.starts_with(package_key_);
  }

  Added leave_as_it_is(const StoredTask& known) {
    notes_ = {
        fmt::format("version {} stays, as it was added since {} last changed; to go back to "
                    "that package, use `tasks add`",
                    known.newest.number, package_.path.string())};
    return commit([&](StoredTask& stored) {
      if (stored.newest.number == 0) throw BrokenPackage(stored.id, "it was removed meanwhile");
      store::update_task(database_, stored);
      return Change::unchanged;
    });
  }

  // Starts from the stored version, if that was made from this very package. A damaged file that
  // the package has is mended on the way.
  bool take_up(const StoredTask& known) {
    if (version_.source_key.empty() || version_.source_key != known.newest.source_key) return false;
    const task::Task* stored = versions_.with_hash(known.newest.hash);
    if (stored == nullptr) return false;
    std::vector<task::Hash> needed = store::blobs_of(database_, known.newest.hash);
    const std::vector<task::Hash> own = package_.blobs.hashes();
    const auto is_at_hand = [&](const task::Hash& hash) {
      return std::ranges::binary_search(own, hash) || versions_.blobs().is_sound(hash);
    };
    if (!std::ranges::all_of(needed, is_at_hand)) return false;
    copy_files();
    version_.spec = stored->spec();
    version_.blobs = std::move(needed);
    return true;
  }

  // A generator may draw other cases each time, which a corrected statement must not bring about.
  bool take_generated_cases(const StoredTask& known) {
    if (generation_key_.empty() || !known.newest.source_key.ends_with(generation_key_))
      return false;
    const task::Task* stored = versions_.with_hash(known.newest.hash);
    if (stored == nullptr) return false;
    const store::BlobFolder& blobs = versions_.blobs();
    std::set<task::Hash> made;
    std::vector<task::Case> cases = version_.spec.cases;
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const task::Case& earlier = stored->spec().cases.at(i);
      if (cases[i].input.empty()) made.insert(cases[i].input = earlier.input);
      if (cases[i].answer.empty()) made.insert(cases[i].answer = earlier.answer);
    }
    if (!std::ranges::all_of(made, [&](const task::Hash& hash) { return blobs.is_sound(hash); }))
      return false;
    for (const task::Hash& hash : made) package_.blobs.add_file(blobs.file_of(hash));
    version_.spec.cases = std::move(cases);
    version_.spec.generators = stored->spec().generators;
    complete(version_.spec, package_.loaded.generation, package_.blobs);
    return true;
  }

  void make_files(const std::optional<StoredTask>& known) {
    version_.spec = package_.loaded.spec;
    const task::Generation& generation = package_.loaded.generation;
    const bool generates = !generation.is_empty() && !(known && take_generated_cases(*known));
    std::optional<ScratchFolder> generated;
    if (options_.judge != nullptr && package_.needs_judge()) {
      options_.on_progress({"building the task's programs"});
      const task::Task loaded(version_.spec, package_.blobs, nullptr);
      const judge::CaseContext context = options_.judge->context_for(loaded);
      if (generates) {
        options_.on_progress({"generating cases"});
        judge::generate(version_.spec, generation, package_.blobs, context.sandbox,
                        generated.emplace(folder_.scratch_folder()).path(),
                        [&](std::size_t done, std::size_t total) {
                          options_.on_progress({"generating cases", done, total});
                        });
      }
    } else if (generates) {
      throw BrokenPackage("its cases",
                          "they must be generated, and this server runs no programs; add the task "
                          "with `tasks add`, where `parley-server doctor` passes");
    }
    copy_files();
    version_.blobs = package_.blobs.hashes();
  }

  void copy_files() const {
    const std::vector<task::Hash> hashes = package_.blobs.hashes();
    try {
      versions_.blobs().copy_from(package_.blobs, hashes, [&](std::size_t done) {
        options_.on_progress({"copying the files", done, hashes.size()});
      });
    } catch (const store::WrongBlob& wrong) {
      const fs::path file = package_.blobs.origin_of(wrong.what());
      throw BrokenPackage(file.lexically_relative(package_.loaded.root),
                          "it changed while it was being loaded; try again");
    }
  }

  template <class Store>
  Added commit(const Store& store_it) {
    const fs::path path = fs::weakly_canonical(package_.path);
    StoredTask stored{.id = package_.id()};
    const Change change = database_.transaction([&] {
      stored = store::find_task(database_, stored.id).value_or(stored);
      stored.is_published = stored.is_published || options_.publishes;
      stored.settings.opens_secret_cases = package_.settings.opens_secret_cases;
      stored.settings.allows_stress = package_.settings.allows_stress;
      if (sandbox::is_in_toolchain(path)) store::add_package_path(database_, path.string());
      return store_it(stored);
    });
    const task::Task* task = versions_.with_hash(stored.newest.hash);
    if (task == nullptr) throw BrokenPackage(stored.id, "it was removed meanwhile");
    return {task, change, std::move(notes_)};
  }

  Package& package_;
  const AddOptions& options_;
  const store::DataFolder& folder_;
  Versions& versions_;
  Database database_;
  task::Words notes_;
  std::string package_key_;  // of its files and its settings
  task::Hash generation_key_;
  NewVersion version_;
};

}  // namespace

Added add_package(Package& package, const AddOptions& options, const store::DataFolder& folder,
                  Versions& versions) try {
  return Addition(package, options, folder, versions).run();
} catch (const BrokenPackage& failure) {
  throw BrokenPackage(package.path, failure.what());
}

task::Words add_time_limit(const task::Task& task, const AddOptions& options,
                           const store::DataFolder& folder, Versions& versions) {
  const std::string& id = task.manifest().id;
  task::Words notes;
  task::TaskSpec spec = task.spec();
  try {
    set_time_limit(
        spec, time_limit_for(spec, versions, folder.time_limits_file(), options, notes).value());
  } catch (const std::runtime_error& failure) {
    throw BrokenPackage(
        id, fmt::format("{}\nAdd it again once that is mended, or remove it with `tasks remove {}`",
                        failure.what(), id));
  }
  Database database = folder.open();
  database.transaction([&] {
    auto stored = store::find_task(database, id);
    if (!stored || stored->newest.hash != task.version()) return;
    store_version(database, *stored,
                  {std::move(spec), stored->newest.source_key,
                   store::package_of(database, task.version()).value(),
                   store::blobs_of(database, task.version())},
                  versions.blobs());
  });
  return notes;
}

}  // namespace parley::library
