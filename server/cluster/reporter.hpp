// A Reporter makes a worker's reports. It tries the sandbox and the languages as `doctor` does, and
// keeps measuring the machine's speed. Any thread may use it.
#pragma once

#include <string>
#include <vector>

#include "server/cluster/load_meter.hpp"
#include "server/cluster/machine.hpp"

namespace parley::cluster {

class Reporter {
 public:
  struct Settings {
    std::string name;                    // empty for the host's
    std::vector<std::string> languages;  // as users name them; none for all that are installed
    int judges = 1;
  };

  // Waits for the trials, and logs what they find. Throws if the sandbox does not work, or a
  // language that is named is unknown or not installed.
  Reporter(const judge::CheckedJudge& checked_judge, const Settings& settings);

  const std::string& id() const { return id_; }
  const std::string& name() const { return name_; }
  LoadMeter& meter() { return meter_; }

  // It is quick.
  Report report();

 private:
  const judge::CheckedJudge& checked_judge_;
  std::string id_;
  std::string name_;
  std::map<const languages::Language*, std::string> toolchains_;
  LoadMeter meter_;
  Speedometer speedometer_;
};

}  // namespace parley::cluster
