// Where the queue is, and what lets this process in.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace parley::cluster {

// As the command line gives them.
struct QueueOptions {
  std::string url;  // empty if there is no queue
  std::string keys_file;
};

struct Access {
  std::string url;  // fit for a log
  std::string user;
  std::string password;
  // With it, the connection is TLS, and the queue's certificate must come from it. It is PEM.
  std::string authority;
  std::string certified_name;  // that the certificate must bear, if not the URL's host
  std::vector<std::filesystem::path> secret_files;  // which the sandbox must hide
};

enum class Role : std::uint8_t { server, worker };

// Throws, with what to do, if the options are not fit for use. It changes the environment, so that
// the process trusts no authority but the queue's: call it before any thread starts.
Access access_for(const QueueOptions& options, Role role);

// Why a queue that was just reached must not be used: it needs no keys, and other machines can
// reach it too. Ask after each connecting, since another NATS may have taken the port.
std::optional<std::string> exposure_of(const Access& access);

}  // namespace parley::cluster
