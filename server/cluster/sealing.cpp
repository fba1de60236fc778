#include "server/cluster/sealing.hpp"

#include <sodium.h>

#include <stdexcept>

#include "server/base/random.hpp"

namespace parley::cluster {
namespace {

constexpr std::size_t nonce_bytes = crypto_aead_chacha20poly1305_IETF_NPUBBYTES;
constexpr std::size_t seal_bytes = nonce_bytes + crypto_aead_chacha20poly1305_IETF_ABYTES;
static_assert(seal_key_bytes == crypto_aead_chacha20poly1305_IETF_KEYBYTES);

const unsigned char* to_read(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

unsigned char* to_fill(std::string& bytes) {
  return reinterpret_cast<unsigned char*>(bytes.data());
}

}  // namespace

std::string fresh_seal_key() {
  base::start_sodium();
  std::string key(seal_key_bytes, '\0');
  randombytes_buf(key.data(), key.size());
  return key;
}

// The nonce, the encrypted bytes, and their tag.
std::string seal(std::string_view key, std::string_view bytes) {
  if (key.size() != seal_key_bytes) throw std::invalid_argument("a question has no whole key");
  base::start_sodium();
  std::string sealed(bytes.size() + seal_bytes, '\0');
  randombytes_buf(sealed.data(), nonce_bytes);
  crypto_aead_chacha20poly1305_ietf_encrypt(to_fill(sealed) + nonce_bytes, nullptr, to_read(bytes),
                                            bytes.size(), nullptr, 0, nullptr, to_read(sealed),
                                            to_read(key));
  return sealed;
}

std::optional<std::string> unseal(std::string_view key, std::string_view sealed) {
  if (key.size() != seal_key_bytes || sealed.size() < seal_bytes) return std::nullopt;
  std::string bytes(sealed.size() - seal_bytes, '\0');
  const int status = crypto_aead_chacha20poly1305_ietf_decrypt(
      to_fill(bytes), nullptr, nullptr, to_read(sealed) + nonce_bytes, sealed.size() - nonce_bytes,
      nullptr, 0, to_read(sealed), to_read(key));
  return status == 0 ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace parley::cluster
