#include "server/library/versions.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "server/store/forbid_sql.hpp"
#include "server/store/tasks.hpp"

namespace parley::library {

namespace {

using store::ForbidSql;

// Two additions of one package must not find each other's draft, which may end first.
task::TaskSpec made_unique(task::TaskSpec spec) {
  static std::atomic<int> draft_count = 0;
  spec.manifest.version = -++draft_count;
  return spec;
}

}  // namespace

Versions::Draft::Draft(Versions& versions, task::TaskSpec spec)
    : versions_(versions), task_(made_unique(std::move(spec)), versions.blobs_, nullptr) {
  const std::scoped_lock lock(versions_.seen_mutex_);
  versions_.drafts_.push_back(&task_);
}

Versions::Draft::~Draft() {
  const std::scoped_lock lock(versions_.seen_mutex_);
  std::erase(versions_.drafts_, &task_);
}

Versions::Versions(const store::DataFolder& folder, bool is_durable)
    : database_(folder.open()), blobs_(folder.blobs_folder(), is_durable) {
  read_newest();
}

const task::Task* Versions::load(const task::Hash& version) const {
  if (const auto known = loaded_.find(version); known != loaded_.end()) return &known->second;
  const auto stored = store::spec_of(database_, version);
  if (!stored) return nullptr;
  return &loaded_
              .try_emplace(version, std::string_view(stored->bytes), blobs_,
                           &choices_[stored->task])
              .first->second;
}

void Versions::read_newest() const {
  if (store::library_revision(database_) == revision_) return;
  database_.snapshot([&] {
    std::vector<const task::Task*> tasks;
    for (const store::StoredTask& stored : store::stored_tasks(database_)) {
      task::Choices& choices = choices_[stored.id];
      choices.opens_secret_cases = stored.settings.opens_secret_cases;
      choices.allows_stress = stored.settings.allows_stress;
      tasks.push_back(load(stored.newest.hash));
    }
    const std::vector<std::string> paths = store::package_paths(database_);
    revision_ = store::library_revision(database_);
    const std::scoped_lock lock(seen_mutex_);
    newest_ = std::move(tasks);
    package_paths_.assign(paths.begin(), paths.end());
  });
}

// A failing database must not take away the tasks that are in memory.
void Versions::refresh() const {
  if (ForbidSql::is_in_force()) return;
  const std::scoped_lock lock(database_mutex_);
  try {
    read_newest();
    is_failing_ = false;
  } catch (const std::runtime_error& failure) {
    if (!std::exchange(is_failing_, true))
      spdlog::error("cannot read the library: {}", failure.what());
  }
}

std::vector<const task::Task*> Versions::newest() const {
  refresh();
  const std::scoped_lock lock(seen_mutex_);
  return newest_;
}

std::vector<std::filesystem::path> Versions::package_paths() const {
  refresh();
  const std::scoped_lock lock(seen_mutex_);
  return package_paths_;
}

const task::Task* Versions::with_number(std::string_view id, int number) const {
  for (const task::Task* task : newest()) {
    if (task->manifest().id == id && task->manifest().version == number) return task;
  }
  if (ForbidSql::is_in_force()) return nullptr;
  const std::scoped_lock lock(database_mutex_);
  for (const store::TaskVersion& version : store::versions_of(database_, id)) {
    if (version.number == number) return load(version.hash);
  }
  return nullptr;
}

const task::Task* Versions::with_hash(const task::Hash& version) const {
  const auto has_it = [&](const task::Task* task) { return task->version() == version; };
  refresh();
  {
    const std::scoped_lock lock(seen_mutex_);
    if (const auto found = std::ranges::find_if(newest_, has_it); found != newest_.end())
      return *found;
    if (const auto found = std::ranges::find_if(drafts_, has_it); found != drafts_.end())
      return *found;
  }
  if (ForbidSql::is_in_force()) return nullptr;
  const std::scoped_lock lock(database_mutex_);
  return store::has_version(database_, version) ? load(version) : nullptr;
}

}  // namespace parley::library
