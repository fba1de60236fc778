// The Reference is the machine that all judges are compared with: the server's own, on which time
// limits are measured, or a worker that the operator names. What is known of it is kept in a file,
// so that a restart changes nobody's rights. Any thread may use it, and no function waits for long.
#pragma once

#include <filesystem>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "server/cluster/machine.hpp"
#include "server/cluster/report.hpp"

namespace parley::cluster {

class Reference {
 public:
  // `worker` is a name, or empty for the server's machine. `own_sandbox` finds that machine's
  // mechanism, or gives nothing.
  Reference(std::filesystem::path file, const std::string& worker,
            const std::function<std::string()>& own_sandbox);

  // "the server" or "the worker lab-1".
  std::string name() const;
  // Is shown every worker's report.
  void note(const Report& report);
  // Empty if the named worker has never been heard, or what `other` has is still being looked up.
  std::optional<Machine> machine_for(const Machine& other);
  // The server's machine, with those of `other`'s languages that it has. Empty likewise.
  std::optional<Machine> own_machine_for(const Machine& other);

 private:
  // It needs the lock.
  void keep(const Report& report);

  std::filesystem::path file_;
  std::string worker_;
  Speedometer speedometer_;
  std::mutex mutex_;
  std::optional<Report> kept_;  // its name is the worker's, or that of the server's processor
  std::shared_future<std::string> sandbox_;
  std::map<std::string, std::shared_future<std::string>> toolchains_;  // asked when first needed
};

}  // namespace parley::cluster
