#include "server/net/websocket_connection.hpp"

#include <spdlog/spdlog.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "protocol/wire.hpp"
#include "server/net/batching_socket.hpp"
#include "server/net/conversation.hpp"

namespace parley::net {
namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

constexpr std::size_t max_kept_input_bytes = 4096;

bool offers_subprotocol(const Upgrade& upgrade) {
  return http::token_list(upgrade[http::field::sec_websocket_protocol])
      .exists(protocol::subprotocol);
}

class WebSocketConnection final : public Connection,
                                  public Outlet,
                                  public std::enable_shared_from_this<WebSocketConnection> {
 public:
  WebSocketConnection(Socket socket, Connections& connections, Lobby& lobby,
                      const Settings& settings)
      : Connection(connections),
        settings_(settings),
        wakeup_(socket.get_executor(), SteadyTime::max()),
        stream_(std::move(socket), [this] { flush_soon(); }),
        conversation_(lobby, *this) {}

  static Awaitable<> serve(std::shared_ptr<WebSocketConnection> self,
                           std::unique_ptr<Upgrade> upgrade) {
    try {
      self->configure(*upgrade);
      const auto [error] = co_await self->stream_.async_accept(*upgrade, awaited);
      upgrade.reset();
      if (!error) co_await self->read_messages();
    } catch (const std::exception& fault) {
      spdlog::error("a connection failed: {}", fault.what());
    }
    self->conversation_.end(self->is_cut_);
    self->close();
  }

  void send(const std::string& message) override {
    ErrorCode ignored;  // the reader sees the same failure
    stream_.write(asio::buffer(message), ignored);
    // A reply to a message waits for the replies to the messages that came with it.
    if (!is_receiving_) flush_soon();
  }

  void wake() override {
    if (is_held_back_) wakeup_.cancel();
  }

  void drop() override {
    close();
    wake();
  }

  void check(SteadyTime now) override {
    if (socket().reads() != seen_reads_ || is_held_back_) {
      seen_reads_ = socket().reads();
      heard_at_ = pinged_at_ = now;
    }
    // A simple client answers pings only while it reads, so silence may last as long as a move.
    if (now - heard_at_ > settings_.deadlines.move + 2 * settings_.ping_interval) return close();
    if (now - pinged_at_ >= settings_.ping_interval && stream_.is_open()) {
      pinged_at_ = now;
      ErrorCode ignored;
      stream_.ping({}, ignored);
      flush_soon();
    }
  }

  void stop() override {
    if (!stream_.is_open()) return close();
    stream_.async_close({websocket::close_code::going_away, "the server is stopping"},
                        [self = shared_from_this()](ErrorCode) { self->close(); });
  }

 private:
  BatchingSocket& socket() { return stream_.next_layer(); }

  void configure(const Upgrade& upgrade) {
    stream_.read_message_max(settings_.max_message_bytes);
    stream_.auto_fragment(false);
    stream_.set_option(websocket::stream_base::decorator(
        [agreed = offers_subprotocol(upgrade)](websocket::response_type& response) {
          response.set(http::field::server, "parley");
          if (agreed) response.set(http::field::sec_websocket_protocol, protocol::subprotocol);
        }));
  }

  Awaitable<> read_messages() {
    boost::beast::flat_buffer input;
    while (true) {
      while (!conversation_.wants_input()) {
        flush_soon();
        is_held_back_ = true;
        co_await wakeup_.async_wait(awaited);
        is_held_back_ = false;
      }
      const auto [error, size] = co_await stream_.async_read(input, awaited);
      if (error) {
        is_cut_ = !is_final(error);
        co_return;
      }
      is_receiving_ = true;
      if (stream_.got_text()) {
        conversation_.receive({static_cast<const char*>(input.data().data()), size});
      } else {
        conversation_.receive_binary(size);
      }
      is_receiving_ = false;
      input.clear();
      if (input.capacity() > max_kept_input_bytes) input.shrink_to_fit();
    }
  }

  // The client has said goodbye, or has sent what would end a resumed connection as well.
  bool is_final(const ErrorCode& error) const {
    return stream_.reason().code == websocket::close_code::normal ||
           error == websocket::error::message_too_big ||
           error == websocket::condition::protocol_violation;
  }

  void flush_soon() {
    if (std::exchange(is_flushing_, true)) return;
    asio::post(stream_.get_executor(), [self = shared_from_this()] {
      self->socket().after_flushing_to(0, [self] { self->is_flushing_ = false; });
    });
  }

  void close() {
    ErrorCode ignored;
    socket().next_layer().close(ignored);
  }

  const Settings& settings_;
  asio::steady_timer::rebind_executor<Executor>::other wakeup_;
  websocket::stream<BatchingSocket, false> stream_;
  Conversation conversation_;
  std::size_t seen_reads_ = 0;
  SteadyTime heard_at_ = std::chrono::steady_clock::now();
  SteadyTime pinged_at_ = heard_at_;
  bool is_receiving_ = false;
  bool is_held_back_ = false;
  bool is_flushing_ = false;
  bool is_cut_ = false;
};

}  // namespace

void serve_websocket(Socket socket, Upgrade upgrade, Connections& connections, Lobby& lobby,
                     const Settings& settings) {
  const Executor executor = socket.get_executor();
  auto connection =
      std::make_shared<WebSocketConnection>(std::move(socket), connections, lobby, settings);
  asio::co_spawn(executor,
                 WebSocketConnection::serve(std::move(connection),
                                            std::make_unique<Upgrade>(std::move(upgrade))),
                 asio::detached);
}

}  // namespace parley::net
