#include "client/sdk/address.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>
#include <boost/url/parse.hpp>
#include <charconv>

#include "client/sdk/failure.hpp"

namespace parley::sdk {
namespace {

namespace urls = boost::urls;

constexpr std::uint16_t parley_port = 8080;
constexpr std::uint16_t http_port = 80;
constexpr std::uint16_t https_port = 443;

// 0 if it is out of range. Boost 1.81's port_number() wraps around: it reads 73616 as 8080.
std::uint16_t port_in(std::string_view digits) {
  std::uint16_t port = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), port);
  return port;
}

std::string prefix_of(std::string path) {
  while (path.ends_with('/')) path.pop_back();
  if (path.ends_with("/ws")) path.erase(path.rfind('/'));
  return path;
}

}  // namespace

protocol::Expected<Address> parse_address(std::string_view text) {
  const auto refuse = [&](std::string_view rule) {
    return protocol::Error{code::bad_address,
                           fmt::format("\"{}\" is not a server's address: {}", text, rule)};
  };
  const std::string typed = boost::trim_copy(std::string(text));
  const bool bare = typed.find("://") == std::string::npos;
  const std::string full = bare ? "ws://" + typed : typed;
  const auto url = urls::parse_uri(full);
  if (!url || url->host_address().empty()) {
    return refuse("write it as HOST:PORT, [IPV6]:PORT or https://HOST");
  }
  const urls::scheme scheme = url->scheme_id();
  const bool secure = scheme == urls::scheme::wss || scheme == urls::scheme::https;
  if (!secure && scheme != urls::scheme::ws && scheme != urls::scheme::http) {
    return refuse("it must start with ws://, wss://, http:// or https://");
  }
  if (url->has_userinfo() || url->has_query()) return refuse("it cannot have a user or a query");

  std::uint16_t port = secure ? https_port : http_port;
  if (bare) port = parley_port;
  if (url->has_port()) port = port_in(url->port());
  if (port == 0) return refuse("the port must be in 1..65535");
  return Address{secure, std::string(url->encoded_host_address()), port,
                 prefix_of(std::string(url->encoded_path()))};
}

std::string authority(const Address& address) {
  const bool is_ipv6 = address.host.find(':') != std::string::npos;
  return fmt::format("{}:{}", is_ipv6 ? "[" + address.host + "]" : address.host, address.port);
}

std::string to_string(const Address& address) {
  return (address.secure ? "wss://" : "ws://") + authority(address) + address.prefix;
}

}  // namespace parley::sdk
