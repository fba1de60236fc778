// A parley-server on loopback for this one command. It and its records end with this object.
#pragma once

#include <string>

#include "runner/files.hpp"
#include "runner/process.hpp"

namespace parley::cli {

class PrivateServer {
 public:
  // Waits until it listens.
  PrivateServer();

  const std::string& url() const { return url_; }

 private:
  runner::TemporaryFolder data_;
  runner::Process process_;
  std::string url_;
};

}  // namespace parley::cli
