#include "server/cluster/access.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <boost/url/parse.hpp>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "server/cluster/keys.hpp"

namespace parley::cluster {
namespace {

constexpr std::uint16_t usual_queue_port = 4222;

struct QueueAddress {
  std::string url;  // spelled so that libnats cannot read it otherwise
  std::uint16_t port = 0;
  bool is_loopback = false;
};

// Its messages do not quote the text, which may hold a password.
QueueAddress queue_address_of(const std::string& given) {
  if (given.find('@') != std::string::npos) {
    throw std::runtime_error(
        "--queue takes no user or password, since others can read a command line; give "
        "--queue-keys a file that `parley-server queue-keys` made");
  }
  const std::string text = given.find("://") == std::string::npos ? "nats://" + given : given;
  const auto url = boost::urls::parse_uri(text);
  if (!url || (url->scheme() != "nats" && url->scheme() != "tls") || url->encoded_host().empty() ||
      (url->has_port() && url->port_number() == 0) || url->encoded_path().size() > 1 ||
      url->has_query() || url->has_fragment()) {
    throw std::runtime_error("give --queue as nats://HOST:PORT, such as nats://127.0.0.1:4222");
  }
  const std::uint16_t port = url->has_port() ? url->port_number() : usual_queue_port;
  const std::string host(url->encoded_host());
  // No other name counts, since it may lead elsewhere at the next connection.
  const bool is_loopback =
      host == "localhost" || host == "[::1]" ||
      (url->host_type() == boost::urls::host_type::ipv4 && host.starts_with("127."));
  return {fmt::format("nats://{}:{}", host, port), port, is_loopback};
}

// The kernel prints an address as 32-bit words, in hexadecimal and in the machine's order of bytes.
bool is_loopback_in_table(const std::string& words) {
  const auto word = [](std::uint32_t value) { return fmt::format("{:08X}", htonl(value)); };
  if (words == word(0) + word(0) + word(0) + word(1)) return true;
  constexpr std::size_t word_size = 8;
  const std::size_t last = words.size() - word_size;
  const bool is_ipv4 = last == 0 || words.starts_with(word(0) + word(0) + word(0xFFFF));
  const auto ipv4 = static_cast<std::uint32_t>(std::stoul(words.substr(last), nullptr, 16));
  return is_ipv4 && ntohl(ipv4) >> 24U == IN_LOOPBACKNET;
}

bool listens_beyond_loopback(std::uint16_t port) {
  const std::string ending = fmt::format(":{:04X}", port);
  for (const char* path : {"/proc/net/tcp", "/proc/net/tcp6"}) {
    std::ifstream table(path);
    for (std::string line; std::getline(table, line);) {
      std::string number;
      std::string local;
      std::string remote;
      std::string state;
      std::istringstream(line) >> number >> local >> remote >> state;
      const bool is_listening = state == "0A" && local.ends_with(ending);
      if (is_listening && !is_loopback_in_table(local.substr(0, local.find(':')))) return true;
    }
  }
  return false;
}

}  // namespace

Access access_for(const QueueOptions& options, Role role) {
  if (options.url.empty()) {
    if (options.keys_file.empty()) return {};
    throw std::runtime_error("--queue-keys needs --queue nats://HOST:PORT");
  }
  const QueueAddress address = queue_address_of(options.url);
  if (options.keys_file.empty()) {
    if (!address.is_loopback) {
      throw std::runtime_error(fmt::format(
          "{} is beyond loopback, and workers see secret cases, so the queue needs credentials "
          "and TLS. Make them with `parley-server queue-keys DIR`, and give --queue-keys",
          address.url));
    }
    spdlog::warn(
        "without --queue-keys, any user of this machine can read secret cases from the queue, and "
        "forge results; `parley-server queue-keys DIR` makes keys");
    return {address.url};
  }
  Access access = read_keys(options.keys_file, role);
  access.url = address.url;
  // libnats always trusts the system's authorities too, among which may be a school's web filter.
  for (const char* name : {"SSL_CERT_FILE", "SSL_CERT_DIR"}) setenv(name, "/dev/null", 1);
  return access;
}

std::optional<std::string> exposure_of(const Access& access) {
  if (!access.authority.empty() || !listens_beyond_loopback(queue_address_of(access.url).port))
    return std::nullopt;
  return fmt::format(
      "the queue at {} also listens beyond loopback, where anyone could read secret cases from "
      "it. Start nats-server with -a 127.0.0.1, or make keys with `parley-server queue-keys DIR`",
      access.url);
}

}  // namespace parley::cluster
