#include "server/cluster/keys.hpp"

#include <fmt/format.h>
#include <openssl/pem.h>
#include <re2/re2.h>
#include <spdlog/spdlog.h>

#include <cerrno>
#include <iomanip>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "server/base/draft_file.hpp"
#include "server/base/random.hpp"
#include "server/base/text.hpp"
#include "server/cluster/subjects.hpp"

namespace parley::cluster {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t password_bytes = 32;
constexpr std::size_t max_keys_file_bytes = std::size_t{16} << 10U;

std::string_view user_of(Role role) { return role == Role::server ? "server" : "worker"; }

std::string_view keys_file_of(Role role) {
  return role == Role::server ? key_files::server : key_files::worker;
}

std::string quoted_path(const fs::path& path) {
  return (std::ostringstream() << std::quoted(path.string())).str();
}

// NATS does not check a message's reply subject, and JetStream answers with rights of its own. In
// one account, a worker could have its acknowledgement answered to the subject that deletes the
// stream.
std::string nats_configuration(const fs::path& folder, const std::string& server_password,
                               const std::string& worker_password) {
  std::string exports;
  std::string imports;
  for (const std::string_view subject : subjects::worker_publishes) {
    exports += fmt::format("      {{service: \"{}\", response_type: stream}}\n", subject);
    imports += fmt::format("      {{service: {{account: PARLEY, subject: \"{}\"}}}}\n", subject);
  }
  return fmt::format(R"(# For nats-server, from `parley-server queue-keys`. It holds both passwords.
host: 0.0.0.0
port: 4222
jetstream: enabled
tls {{cert_file: {pem}, key_file: {pem}, timeout: 10}}
authorization {{timeout: 10}}
accounts {{
  PARLEY {{
    jetstream: enabled
    users: [{{user: server, password: "{server_password}"}}]
    exports: [
{exports}    ]
  }}
  # Workers reach only what they import, whatever subject they name for a reply.
  WORKERS {{
    users: [{{
      user: worker, password: "{worker_password}"
      permissions {{
        publish: ["{publishes}"]
        subscribe: ["{subscribes}"]
      }}
    }}]
    imports: [
{imports}    ]
  }}
}}
)",
                     fmt::arg("pem", quoted_path(folder / key_files::certificate)),
                     fmt::arg("server_password", server_password),
                     fmt::arg("worker_password", worker_password), fmt::arg("exports", exports),
                     fmt::arg("imports", imports),
                     fmt::arg("publishes", fmt::join(subjects::worker_publishes, "\", \"")),
                     fmt::arg("subscribes", fmt::join(subjects::worker_subscribes, "\", \"")));
}

bool is_certificate(const std::string& pem) {
  const std::unique_ptr<BIO, void (*)(BIO*)> text(BIO_new_mem_buf(pem.c_str(), -1), BIO_free_all);
  const std::unique_ptr<X509, void (*)(X509*)> read(
      PEM_read_bio_X509(text.get(), nullptr, nullptr, nullptr), X509_free);
  return read != nullptr;
}

std::runtime_error keys_exist(const fs::path& file) {
  return std::runtime_error(
      fmt::format("{} exists, and keys are never overwritten; for new ones, name another folder",
                  file.string()));
}

}  // namespace

void write_keys(const fs::path& folder, const std::string& certificate_and_key) {
  for (const std::string_view name : key_files::all) {
    if (base::is_name_taken(folder / name)) throw keys_exist(folder / name);
  }
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (!fs::is_directory(folder))
    throw std::system_error(error, "cannot make the folder " + folder.string());

  const auto write = [&](std::string_view name, const std::string& text) {
    const base::DraftFile draft(folder / name, text);
    draft.make_private();
    if (!draft.publish()) throw keys_exist(folder / name);
  };
  const std::string certificate =
      certificate_and_key.substr(0, certificate_and_key.rfind("-----BEGIN"));
  const auto new_password = [&](Role role) {
    std::string password = base::fresh_id(password_bytes);
    write(keys_file_of(role),
          fmt::format("# For --queue-keys. Whoever has this file can read secret cases.\n"
                      "user: {}\npassword: {}\n{}",
                      user_of(role), password, certificate));
    return password;
  };
  write(key_files::certificate, certificate_and_key);
  const std::string server_password = new_password(Role::server);
  const std::string worker_password = new_password(Role::worker);
  write(key_files::configuration,
        nats_configuration(fs::canonical(folder), server_password, worker_password));
}

Access read_keys(const fs::path& file, Role role) {
  const std::string advice = fmt::format(
      "give --queue-keys the {} that `parley-server queue-keys` made", keys_file_of(role));
  const auto bytes = base::read_file(file, max_keys_file_bytes);
  if (!bytes) {
    const std::string cause = std::generic_category().message(errno);
    throw std::runtime_error(fmt::format("cannot read {} ({}); {}", file.string(), cause, advice));
  }
  static const RE2 form(R"((?ms)^user: (server|worker)\s+password: (\w+)\s+)"
                        R"((-----BEGIN CERTIFICATE-----[\w+/=\s]+-----END CERTIFICATE-----))");
  Access access{.certified_name = std::string(queue_certificate_name), .secret_files = {file}};
  if (!RE2::PartialMatch(base::text_of(*bytes), form, &access.user, &access.password,
                         &access.authority) ||
      !is_certificate(access.authority)) {
    throw std::runtime_error(
        fmt::format("{} is not a whole file of keys; {}", file.string(), advice));
  }
  if (access.user != user_of(role)) {
    throw std::runtime_error(
        fmt::format("{} holds the {}'s keys; {}", file.string(), access.user, advice));
  }
  if ((fs::status(file).permissions() & fs::perms::others_read) != fs::perms::none)
    spdlog::warn("other users may read {0}; close it with `chmod 600 {0}`", file.string());
  for (const std::string_view name : key_files::all) {
    const fs::path beside = fs::weakly_canonical(file).parent_path() / name;
    if (base::is_name_taken(beside)) access.secret_files.push_back(beside);
  }
  return access;
}

}  // namespace parley::cluster
