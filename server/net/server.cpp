#include "server/net/server.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

#include "server/net/addresses.hpp"
#include "server/net/http_connection.hpp"
#include "server/net/lobby.hpp"

namespace parley::net {
namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;

constexpr auto tick = 100ms;
constexpr auto max_goodbye_time = 2s;
constexpr std::size_t http_workers = 4;
constexpr std::size_t slow_http_workers = 2;

void rethrow(const std::exception_ptr& fault) {
  if (fault) std::rethrow_exception(fault);
}

}  // namespace

class Server::Loop {
 public:
  Loop(const Settings& settings, Metrics& metrics) : settings_(settings), connections_(metrics) {
    const tcp::endpoint wanted = resolve_listen_address(settings.listen, io_);
    try {
      acceptor_ = Acceptor(io_.get_executor(), wanted);
    } catch (const boost::system::system_error& failure) {
      throw std::runtime_error(
          fmt::format("cannot listen on {}: {}; choose another address with --listen",
                      settings.listen, failure.code().message()));
    }
  }

  tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }

  void post(std::function<void()> work) { asio::post(io_, std::move(work)); }

  void run(const Router& router, Lobby& lobby) {
    asio::thread_pool workers(http_workers);
    asio::thread_pool slow_workers(slow_http_workers);
    const HttpContext context{settings_, router, workers, slow_workers, connections_, lobby};
    asio::co_spawn(io_.get_executor(), accept(context), rethrow);
    asio::co_spawn(io_.get_executor(), keep_time(lobby), rethrow);
    asio::co_spawn(io_.get_executor(), stop_on_signal(lobby), rethrow);
    io_.run();
    workers.join();
    slow_workers.join();
  }

 private:
  using Acceptor = asio::basic_socket_acceptor<tcp, Executor>;

  Awaitable<> pause(std::chrono::milliseconds time) {
    asio::steady_timer timer(io_, time);
    co_await timer.async_wait(awaited);
  }

  Awaitable<> accept(const HttpContext& context) {
    bool has_warned = false;
    while (acceptor_.is_open()) {
      auto [error, socket] = co_await acceptor_.async_accept(awaited);
      if (error == asio::error::operation_aborted) co_return;
      if (error) {
        // Usually the limit of open files. The connection is still waiting, so a retry would spin.
        if (!std::exchange(has_warned, true)) {
          spdlog::warn("cannot accept connections for now: {}", error.message());
        }
        co_await pause(tick);
      } else if (connections_.size() >= settings_.max_connections) {
        turn_away(std::move(socket),
                  {protocol::code::limit, fmt::format("the server has its limit of {} connections",
                                                      settings_.max_connections)});
      } else {
        has_warned = false;
        serve_http(std::move(socket), context);
      }
    }
  }

  Awaitable<> keep_time(Lobby& lobby) {
    while (true) {
      co_await pause(tick);
      lobby.check_deadlines();
      connections_.check_all(std::chrono::steady_clock::now());
    }
  }

  Awaitable<> stop_on_signal(Lobby& lobby) {
    co_await signals_.async_wait(awaited);
    spdlog::info("stopping");
    acceptor_.close();
    lobby.close();
    while (lobby.context().metrics.open_sessions > 0 || !lobby.context().recorder.is_idle())
      co_await pause(5ms);
    connections_.stop_all();
    const SteadyTime deadline = std::chrono::steady_clock::now() + max_goodbye_time;
    while (connections_.size() > 0 && std::chrono::steady_clock::now() < deadline) {
      co_await pause(5ms);
    }
    io_.stop();
  }

  const Settings& settings_;
  // Before the io_context, whose end destroys the connections that are left.
  Connections connections_;
  // Other threads only post.
  asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_UNSAFE_IO};
  Acceptor acceptor_{io_.get_executor()};
  asio::signal_set signals_{io_, SIGTERM, SIGINT};
};

Server::Server(const Settings& settings, Metrics& metrics)
    : loop_(std::make_unique<Loop>(settings, metrics)) {}

Server::~Server() = default;

std::string Server::url() const { return url_of(loop_->endpoint()); }

std::vector<std::string> Server::classroom_urls() const {
  return net::classroom_urls(loop_->endpoint());
}

void Server::post(std::function<void()> work) { loop_->post(std::move(work)); }

void Server::run(const Router& router, Lobby& lobby) { loop_->run(router, lobby); }

}  // namespace parley::net
