// The files that close a queue: NATS's configuration and certificate, and the keys of the server
// and of its workers. Failures throw, with a message for the operator that quotes no secret.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "server/cluster/access.hpp"

namespace parley::cluster {

namespace key_files {
inline constexpr std::string_view configuration = "nats.conf";
inline constexpr std::string_view certificate = "nats.pem";
inline constexpr std::string_view server = "server.keys";
inline constexpr std::string_view worker = "worker.keys";
inline constexpr std::array all{configuration, certificate, server, worker};
}  // namespace key_files

// A keys file holds the very certificate of its queue, so the name need not be the host's, and the
// queue may move.
inline constexpr std::string_view queue_certificate_name = "queue.parley.invalid";

// Makes the folder if need be, and overwrites nothing. `certificate_and_key` is PEM, in that order.
void write_keys(const std::filesystem::path& folder, const std::string& certificate_and_key);

// Fills all but the URL.
Access read_keys(const std::filesystem::path& file, Role role);

}  // namespace parley::cluster
