// Workers share one user of NATS, which cannot keep them from subscribing to each other's inboxes.
// So a question to the server, which no worker can overhear, brings a key for its answer.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace parley::cluster {

inline constexpr std::size_t seal_key_bytes = 32;

std::string fresh_seal_key();

// Throws if the key has another size.
std::string seal(std::string_view key, std::string_view bytes);

// Empty unless it was sealed with this key, and is whole.
std::optional<std::string> unseal(std::string_view key, std::string_view sealed);

}  // namespace parley::cluster
