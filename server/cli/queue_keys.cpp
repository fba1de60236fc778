#include "server/cli/queue_keys.hpp"

#include <fmt/core.h>

#include <iostream>

#include "server/cluster/keys.hpp"
#include "server/net/certificate.hpp"

namespace parley::cli {
namespace {

void make_queue_keys(const std::filesystem::path& folder) {
  namespace files = cluster::key_files;
  cluster::write_keys(
      folder, net::make_self_signed(fmt::format("DNS:{}", cluster::queue_certificate_name)));
  std::cout << fmt::format(
      "Made the keys in {}. On this machine, run both of these:\n\n"
      "    /usr/sbin/nats-server -c {}\n"
      "    parley-server serve --queue nats://127.0.0.1:4222 --queue-keys {}\n\n"
      "Copy {}, and no other file, to each worker. There, with this machine as HOST:\n\n"
      "    parley-server worker --queue nats://HOST:4222 --queue-keys {}\n",
      folder.string(), (folder / files::configuration).string(), (folder / files::server).string(),
      (folder / files::worker).string(), files::worker);
}

}  // namespace

void add_queue_keys_command(CLI::App& app) {
  CLI::App& command =
      *app.add_subcommand("queue-keys", "Make the credentials and TLS that workers' queue needs");
  const CLI::Option* folder =
      command.add_option("DIR", "A folder for them; nothing in it is overwritten")->required();
  command.callback([folder] { make_queue_keys(folder->as<std::string>()); });
}

}  // namespace parley::cli
