// `parley-server workers`. A running server keeps its overview of the judges in a file of the data
// folder, so the command needs no address and no login.
#pragma once

#include <filesystem>
#include <functional>
#include <thread>

#include "protocol/json.hpp"
#include "server/base/files.hpp"
#include "server/store/data_folder.hpp"

namespace parley::cli {

// For the server, which holds the folder's ServerLock. The file follows within half a second.
class OverviewFile {
 public:
  OverviewFile(const store::DataFolder& folder, std::function<protocol::Json()> overview);
  ~OverviewFile();

 private:
  void write_if_changed();

  std::filesystem::path path_;
  std::function<protocol::Json()> overview_;
  std::string written_;
  base::Descriptor presence_;  // its lock shows that the file is of a server that runs
  std::jthread writing_;
};

int list_workers(const std::filesystem::path& data, bool as_json);

}  // namespace parley::cli
