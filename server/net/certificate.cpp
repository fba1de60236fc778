#include "server/net/certificate.hpp"

#include <fmt/core.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <stdexcept>
#include <system_error>
#include <tuple>

#include "protocol/fingerprint.hpp"
#include "server/base/draft_file.hpp"
#include "server/net/addresses.hpp"

namespace parley::net {
namespace {

namespace fs = std::filesystem;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require(bool has_worked, const std::string& failure) {
  if (has_worked) return;
  const unsigned long error = ERR_peek_error();
  const char* reason = ERR_reason_error_string(error);
  const std::string cause = ERR_SYSTEM_ERROR(error)
                                ? std::generic_category().message(ERR_GET_REASON(error))
                                : std::string(reason != nullptr ? reason : "no reason is given");
  ERR_clear_error();
  throw std::runtime_error(fmt::format("{} ({})", failure, cause));
}

bool add_extension(X509* certificate, int id, const std::string& value) {
  const Owned<X509_EXTENSION> extension(X509V3_EXT_conf_nid(nullptr, nullptr, id, value.c_str()),
                                        X509_EXTENSION_free);
  return extension && X509_add_ext(certificate, extension.get(), -1) == 1;
}

// A pin needs no name, but a program that trusts the certificate as an authority does.
std::string names_of_this_machine() {
  std::string names = "DNS:localhost,IP:127.0.0.1,IP:::1";
  for (const asio::ip::address& address : network_addresses())
    names += ",IP:" + address.to_string();
  return names;
}

}  // namespace

std::string make_self_signed(const std::string& names) {
  constexpr int serial_bits = 127;
  const Owned<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
  const Owned<X509> owner(X509_new(), X509_free);
  const Owned<BIGNUM> serial(BN_new(), BN_free);
  const Owned<BIO> pem(BIO_new(BIO_s_mem()), BIO_free_all);
  const std::string failure = "cannot make a certificate";
  require(key && owner && serial && pem, failure);
  X509* made = owner.get();
  X509_NAME* name = X509_get_subject_name(made);
  // The dates hold whatever a laptop's clock says.
  require(X509_set_version(made, X509_VERSION_3) == 1 &&
              BN_rand(serial.get(), serial_bits, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) == 1 &&
              BN_to_ASN1_INTEGER(serial.get(), X509_get_serialNumber(made)) != nullptr &&
              ASN1_TIME_set_string_X509(X509_getm_notBefore(made), "20000101000000Z") == 1 &&
              ASN1_TIME_set_string_X509(X509_getm_notAfter(made), "99991231235959Z") == 1 &&
              X509_NAME_add_entry_by_NID(name, NID_commonName, MBSTRING_ASC,
                                         reinterpret_cast<const unsigned char*>("Parley"), -1, -1,
                                         0) == 1 &&
              X509_set_issuer_name(made, name) == 1 && X509_set_pubkey(made, key.get()) == 1 &&
              add_extension(made, NID_basic_constraints, "critical,CA:FALSE") &&
              add_extension(made, NID_ext_key_usage, "serverAuth") &&
              add_extension(made, NID_subject_alt_name, names) &&
              X509_sign(made, key.get(), EVP_sha256()) > 0 &&
              PEM_write_bio_X509(pem.get(), made) == 1 &&
              PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr,
                                       nullptr) == 1,
          failure);
  char* text = nullptr;
  const long size = BIO_get_mem_data(pem.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

Certificate::Certificate(const fs::path& certificate_file, const fs::path& key_file)
    : context_(SSL_CTX_new(TLS_server_method()), SSL_CTX_free) {
  SSL_CTX* tls = context();
  require(tls != nullptr && SSL_CTX_set_min_proto_version(tls, TLS1_2_VERSION) == 1,
          "cannot set up TLS");
  // HTTP and WebSockets show by themselves whether they were cut short.
  SSL_CTX_set_options(tls, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_mode(tls, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER |
                            SSL_MODE_RELEASE_BUFFERS);
  SSL_CTX_set_session_cache_mode(tls, SSL_SESS_CACHE_OFF);  // clients keep tickets
  SSL_CTX_set_read_ahead(tls, 1);
  // OpenSSL would otherwise wait for a passphrase on the terminal.
  SSL_CTX_set_default_passwd_cb(tls, [](char*, int, int, void*) { return 0; });
  require(SSL_CTX_use_certificate_chain_file(tls, certificate_file.c_str()) == 1,
          fmt::format("cannot read a PEM certificate from {}", certificate_file.string()));
  require(SSL_CTX_use_PrivateKey_file(tls, key_file.c_str(), SSL_FILETYPE_PEM) == 1 &&
              SSL_CTX_check_private_key(tls) == 1,
          fmt::format("{} must hold the key of the certificate in {}, in PEM with no passphrase",
                      key_file.string(), certificate_file.string()));
}

Certificate Certificate::own(const fs::path& file) {
  if (!fs::exists(file)) {
    const base::DraftFile draft(file, make_self_signed(names_of_this_machine()));
    draft.make_private();
    std::ignore = draft.publish();  // of two commands that make it at once, the first wins
  }
  try {
    return {file, file};
  } catch (const std::runtime_error& failure) {
    throw std::runtime_error(fmt::format(
        "{}; restore that file, or remove it to get a new certificate with a new fingerprint",
        failure.what()));
  }
}

std::string Certificate::fingerprint() const {
  return protocol::fingerprint_of(SSL_CTX_get0_certificate(context()));
}

}  // namespace parley::net
