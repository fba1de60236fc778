// A Certificate is what a server shows in a TLS handshake, with its private key. Failures throw,
// with a message for the operator.
#pragma once

#include <openssl/types.h>

#include <filesystem>
#include <memory>
#include <string>

namespace parley::net {

// A new certificate that never expires, and then its key, in PEM. `names` are as "DNS:a,IP:::1".
std::string make_self_signed(const std::string& names);

class Certificate {
 public:
  // Both are PEM, and may be one file. The first may go on with the chain of issuers.
  Certificate(const std::filesystem::path& certificate_file, const std::filesystem::path& key_file);

  // The self-signed one in `file`, which is made if there is none. It never expires.
  static Certificate own(const std::filesystem::path& file);

  std::string fingerprint() const;
  // For accepting connections.
  SSL_CTX* context() const { return context_.get(); }

 private:
  std::shared_ptr<SSL_CTX> context_;
};

}  // namespace parley::net
