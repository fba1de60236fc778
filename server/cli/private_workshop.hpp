// A workshop for a command that has no data folder, and that prints the problems itself.
#pragma once

#include <spdlog/spdlog.h>

#include <string>

#include "runner/files.hpp"
#include "server/judge/workshop.hpp"

namespace parley::cli {

class PrivateWorkshop {
 public:
  PrivateWorkshop(const game::Catalog& catalog, const std::string& cgroup) {
    spdlog::set_level(spdlog::level::err);
    workshop_.emplace(catalog, folder_.path() / "work", judge::SandboxSettings{.cgroup = cgroup});
  }

  judge::Workshop& operator*() { return *workshop_; }
  judge::Workshop* operator->() { return &*workshop_; }

 private:
  runner::TemporaryFolder folder_;
  std::optional<judge::Workshop> workshop_;
};

}  // namespace parley::cli
