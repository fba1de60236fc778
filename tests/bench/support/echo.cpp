// A baseline: a TCP echo on one thread, with the server's own socket and coroutine types.
#include <array>
#include <iostream>
#include <utility>

#include "server/net/asio.hpp"

// After asio.hpp, which includes what Asio's own headers lack.
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/write.hpp>

namespace parley::net {
namespace {

using asio::ip::tcp;

Awaitable<> echo(Socket socket) {
  socket.set_option(tcp::no_delay(true));
  std::array<char, 1024> bytes{};
  while (true) {
    const auto [error, size] = co_await socket.async_read_some(asio::buffer(bytes), awaited);
    if (error) co_return;
    asio::write(socket, asio::buffer(bytes, size));
  }
}

Awaitable<> accept(Executor executor) {
  asio::basic_socket_acceptor<tcp, Executor> acceptor(executor,
                                                      {asio::ip::address_v4::loopback(), 0});
  std::cout << "listening on http://" << acceptor.local_endpoint() << '\n' << std::flush;
  while (true) {
    auto [error, socket] = co_await acceptor.async_accept(awaited);
    if (!error) asio::co_spawn(executor, echo(std::move(socket)), asio::detached);
  }
}

}  // namespace
}  // namespace parley::net

int main() try {
  boost::asio::io_context io(1);
  boost::asio::co_spawn(io.get_executor(), parley::net::accept(io.get_executor()),
                        boost::asio::detached);
  io.run();
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
