#include "server/cluster/reference.hpp"

#include <spdlog/spdlog.h>

#include <cmath>
#include <utility>

#include "server/base/draft_file.hpp"

namespace parley::cluster {
namespace {

bool has_come(const std::shared_future<std::string>& answer) {
  return answer.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace

Reference::Reference(std::filesystem::path file, const std::string& worker,
                     const std::function<std::string()>& own_sandbox)
    : file_(std::move(file)),
      worker_(worker.empty() ? "" : worker_name(worker)),
      sandbox_(std::async(std::launch::async, own_sandbox)) {
  const std::string name = worker.empty() ? worker_name("cpu " + processor_name()) : worker_;
  const auto read = report_from(base::read_file(file_, std::size_t{1} << 20U).value_or(""));
  if (read && read->name == name && read->machine.version == parley_version()) {
    kept_ = *read;
  } else if (worker.empty()) {
    kept_ = Report{name, {.version = parley_version()}};
  }
}

std::string Reference::name() const {
  return worker_.empty() ? "the server" : "the worker " + worker_;
}

void Reference::note(const Report& report) {
  if (report.name != worker_ || report.machine.version != parley_version()) return;
  const std::scoped_lock lock(mutex_);
  const Machine& now = report.machine;
  const Machine before = kept_.value_or(Report()).machine;
  if (!kept_ || now.sandbox != before.sandbox || now.toolchains != before.toolchains ||
      std::abs(now.speed - before.speed) > before.speed / 50)
    keep(report);
}

void Reference::keep(const Report& report) {
  kept_ = report;
  try {
    base::DraftFile(file_, to_bytes(report)).publish_over();
  } catch (const std::exception& failure) {
    spdlog::warn("cannot keep the reference machine's speed: {}", failure.what());
  }
}

std::optional<Machine> Reference::machine_for(const Machine& other) {
  std::optional<Machine> own = worker_.empty() ? own_machine_for(other) : std::nullopt;
  const std::scoped_lock lock(mutex_);
  if (!kept_) return std::nullopt;
  if (!worker_.empty()) return kept_->machine;
  if (!own) return std::nullopt;
  // Its best ever, so that a laptop which loses its mains does not turn all its workers away.
  if (own->speed > kept_->machine.speed * 1.02) keep({kept_->name, *own});
  own->speed = kept_->machine.speed;
  return own;
}

std::optional<Machine> Reference::own_machine_for(const Machine& other) {
  const std::scoped_lock lock(mutex_);
  Machine own{.version = parley_version(), .speed = speedometer_.speed()};
  bool is_whole = has_come(sandbox_);
  if (is_whole) own.sandbox = sandbox_.get();
  for (const languages::Language& language : languages::languages()) {
    if (!other.toolchains.contains(language.id)) continue;
    auto& version = toolchains_[language.id];
    if (!version.valid()) {
      version = std::async(std::launch::async, [&language] {
        return is_installed(language) ? toolchain_version(language) : "";
      });
    }
    if (!has_come(version)) {
      is_whole = false;
    } else if (!version.get().empty()) {
      own.toolchains[language.id] = version.get();
    }
  }
  return is_whole ? std::optional(own) : std::nullopt;
}

}  // namespace parley::cluster
