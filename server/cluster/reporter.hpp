// A Reporter makes a worker's reports. It tries the sandbox and the languages as `doctor` does, and
// keeps measuring the machine's speed. Any thread may use it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/cluster/load_meter.hpp"
#include "server/cluster/machine.hpp"

namespace parley::cluster {

class Reporter {
 public:
  // With no name it has the host's, and with no languages, all that are installed. Waits for the
  // trials, and logs what they find. Throws if the sandbox does not work, or a language that is
  // named is unknown or not installed.
  Reporter(const judge::CheckedJudge& checked_judge, const std::string& name, int judges,
           const std::vector<std::string>& languages = {});

  LoadMeter& meter() { return meter_; }

  // As bytes. It is quick.
  std::string report();

 private:
  const judge::CheckedJudge& checked_judge_;
  std::string name_;
  std::map<const languages::Language*, std::string> toolchains_;
  LoadMeter meter_;
  Speedometer speedometer_;
};

}  // namespace parley::cluster
