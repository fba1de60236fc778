// The commands of parley-server. Each gives its exit status, and throws if it cannot do its job.
#pragma once

#include <filesystem>
#include <string>

#include "server/net/settings.hpp"
#include "server/store/sessions.hpp"

namespace parley::cli {

struct ServeOptions {
  net::Settings settings;
  double guest_quota_mib = 1024;
};

int serve(const std::filesystem::path& data, const ServeOptions& options);

struct ResultsOptions {
  store::SessionFilter filter;
  std::string format = "table";
};

int list_results(const std::filesystem::path& data, const ResultsOptions& options);

}  // namespace parley::cli
