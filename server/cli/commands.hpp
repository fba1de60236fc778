// The commands of parley-server. Each gives its exit status, and throws if it cannot do its job.
#pragma once

#include <algorithm>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include "server/cluster/access.hpp"
#include "server/cluster/fleet.hpp"
#include "server/formats/format.hpp"
#include "server/net/settings.hpp"
#include "server/play/settings.hpp"
#include "server/store/sessions.hpp"

namespace parley::cli {

inline int core_count() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

struct ServeOptions {
  net::Settings net;
  play::Settings play;
  double guest_quota_mib = 1024;
  double account_quota_mib = 256;
  int judges = core_count();
  cluster::QueueOptions queue;
  cluster::FleetSettings fleet;
  std::string cgroup;
  std::string clock_file;
  std::string tls_certificate_file;
  std::string tls_key_file;
  bool plain_http = false;
  bool is_offline = false;
  std::vector<std::string> contest_files;
  std::vector<std::string> packages;
  formats::Settings package;  // for each of those
};

// As far as it may. Gives the new limit.
std::size_t raise_open_files_limit();
// Does that, and logs which limits it lowers to fit in it.
void fit_to_open_files(ServeOptions& options);

int serve(const std::filesystem::path& data, ServeOptions options);

struct WorkerOptions {
  cluster::QueueOptions queue;
  int judges = core_count();
  std::string name;
  std::vector<std::string> languages;
  std::size_t cache_mib = 4096;
  std::string cgroup;
};

// It judges until the process ends.
int work(const WorkerOptions& options, const cluster::Access& access);
// For another thread, as that process is about to end.
void hand_back_jobs();

struct ResultsOptions {
  store::SessionFilter filter;
  std::string format = "table";
};

int list_results(const std::filesystem::path& data, const ResultsOptions& options);

struct VerifyOptions {
  int uploads = 20;  // that are judged again
  std::string cgroup;
};

int verify(const std::filesystem::path& data, const VerifyOptions& options);

struct DoctorOptions {
  bool json = false;
  std::string cgroup;
};

int doctor(const DoctorOptions& options);

struct CheckOptions {
  std::string subject;
  formats::Settings package;
  std::string seed = "check";
  bool json = false;
  int judges = core_count();
  std::string cgroup;
};

// A contest file may name the tasks of the data folder, if there is one.
int check(const std::filesystem::path& data, const CheckOptions& options);

}  // namespace parley::cli
