#include "server/cli/saving.hpp"

#include <fmt/core.h>

#include <csignal>
#include <iostream>
#include <list>
#include <stdexcept>

#include "protocol/text.hpp"
#include "server/base/draft_file.hpp"
#include "server/store/backup.hpp"
#include "server/store/backup_series.hpp"

namespace parley::cli {
namespace {

namespace fs = std::filesystem;

// While it lives, the signals that would end the process wait, so that drafts are removed first.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
      struct sigaction action{};
      sigaction(signal, nullptr, &action);
      // One that nohup has switched off would wait too, and pass for an interruption.
      if (action.sa_handler != SIG_IGN) sigaddset(&held, signal);
    }
    sigprocmask(SIG_BLOCK, &held, &usual_);
    std::signal(SIGXFSZ, SIG_IGN);  // the write fails instead
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { sigprocmask(SIG_SETMASK, &usual_, nullptr); }

  static bool is_any_waiting() {
    sigset_t waiting;
    sigpending(&waiting);
    return sigisemptyset(&waiting) == 0;
  }

 private:
  sigset_t usual_{};
};

void print_name(const fs::path& file) { std::cout << protocol::printable(file.string()) << '\n'; }

std::runtime_error kept(const fs::path& file) {
  return std::runtime_error(fmt::format(
      "{} exists, and is kept; name another folder with --to, or add --replace", file.string()));
}

}  // namespace

void save_in_folder(const std::vector<contest::Export>& exports, const fs::path& folder,
                    bool may_replace) {
  const HeldSignals held;
  fs::create_directories(folder);
  // All are written before one gets its name, so that old and new results are not mixed.
  std::list<base::DraftFile> drafts;
  for (const contest::Export& made : exports) {
    const fs::path file = folder / made.file_name;
    if (!may_replace && base::is_name_taken(file)) throw kept(file);
    drafts.emplace_back(file, made.bytes);
  }
  for (const contest::Export& made : exports) {
    const fs::path file = folder / made.file_name;
    if (may_replace) {
      drafts.front().publish_over();
    } else if (!drafts.front().publish()) {
      throw kept(file);
    }
    drafts.pop_front();
    print_name(file);
  }
}

void save_file(fs::path target, const std::string& name,
               const std::function<void(const fs::path&)>& write) {
  const HeldSignals held;
  if (fs::is_directory(target) || !target.has_filename()) {
    if (!target.empty()) fs::create_directories(target);
    target /= name;
  }
  if (!base::is_name_taken(target)) {
    const base::DraftFile draft(target);
    write(draft.path());
    if (draft.publish()) return print_name(target);
  }
  throw std::runtime_error(target.string() + " exists, and is kept; name another file or folder");
}

void save_backup(const store::DataFolder& data, const fs::path& target, base::Time now,
                 std::optional<std::size_t> keep) {
  if (keep && target.has_filename() && !fs::is_directory(target)) {
    throw std::runtime_error(
        fmt::format("--keep needs a folder, and {} is none; to make one, end its name with /",
                    target.string()));
  }
  const HeldSignals held;
  if (keep) fs::create_directories(target);
  try {
    const store::Backup made =
        store::back_up(data, keep ? target / store::name_in_series(data, now) : target, now,
                       HeldSignals::is_any_waiting);
    print_name(made.file);
    if (!keep) return;
    if (!made.is_whole)
      throw std::runtime_error("the backup lacks a task's files, so no older one was deleted");
    store::trim_series(made.file, *keep);
  } catch (const store::StoreError& failure) {
    // The signal comes before the exception would be reported.
    if (HeldSignals::is_any_waiting()) std::cerr << protocol::printable(failure.what()) << '\n';
    throw;
  }
}

}  // namespace parley::cli
