// The commands of parley-server. Each gives its exit status, and throws if it cannot do its job.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <thread>

#include "server/net/settings.hpp"
#include "server/store/sessions.hpp"

namespace parley::cli {

struct ServeOptions {
  net::Settings settings;
  double guest_quota_mib = 1024;
  int judges = std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  std::string cgroup;
};

int serve(const std::filesystem::path& data, const ServeOptions& options);

struct ResultsOptions {
  store::SessionFilter filter;
  std::string format = "table";
};

int list_results(const std::filesystem::path& data, const ResultsOptions& options);

}  // namespace parley::cli
