// Passes a WebSocket's messages to and from its Conversation, and finds out if the client is gone.
// Its steps are callbacks, as the frames of coroutines would take 1.6 KiB for each connection.
#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "protocol/wire.hpp"
#include "server/net/batching_socket.hpp"
#include "server/net/faults.hpp"
#include "server/net/serving.hpp"

namespace parley::net {
namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;

// A connection holds this much while it waits. A call fits.
constexpr std::size_t first_read_bytes = 120;
constexpr base::Duration max_hello_time = std::chrono::seconds(30);
// Some thirty ordinary calls.
constexpr std::chrono::microseconds max_cheap_time(250);

bool offers_subprotocol(const Upgrade& upgrade) {
  return http::token_list(upgrade[http::field::sec_websocket_protocol])
      .exists(protocol::subprotocol);
}

class WebSocketConnection final : public Connection,
                                  public Peer,
                                  public std::enable_shared_from_this<WebSocketConnection> {
  // A handler that keeps this alive, and finishes it if `step` throws.
  template <class Step>
  auto then(Step step) {
    return [self = shared_from_this(), step](auto... results) {
      if (!run_contained([&] { step(results...); })) self->finish();
    };
  }

 public:
  WebSocketConnection(Stream stream, const std::string& address, const protocol::Expected<>& logins,
                      const HttpContext& context)
      : Connection(context.connections, address),
        settings_(context.settings),
        costly_work_(context.costly_work),
        login_refusal_(logins ? nullptr : std::make_unique<protocol::Error>(logins.error())),
        wakeup_(stream.get_executor(), SteadyTime::max()),
        stream_(std::move(stream), [this] { flush_soon(); }),
        conversation_(context.service.open(*this)),
        opened_at_(context.clock()) {}

  // An exception in one of Beast's handlers destroys the next step before it has ended the
  // conversation. Once the server has stopped, the service may be gone.
  ~WebSocketConnection() override {
    run_contained([this] {
      if (!stream_.get_executor().context().stopped()) conversation_->end(true);
    });
  }

  void accept(const Upgrade& upgrade) {
    configure(upgrade);
    stream_.async_accept(upgrade, then([this](ErrorCode error) { error ? finish() : read(); }));
  }

  const std::string& client_address() const override { return address(); }

  protocol::Expected<> check_logins() const override {
    if (login_refusal_) return *login_refusal_;
    return {};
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

  std::size_t held_bytes() const override {
    const std::size_t buffered_bytes = input_.capacity() + stream_.next_layer().held_bytes();
    return (is_released_ ? 0 : buffered_bytes) + conversation_->held_bytes();
  }

  void release() override {
    if (conversation_->is_welcomed()) {
      conversation_->refuse(
          {protocol::code::limit,
           fmt::format(
               "the server holds its limit of {} MiB for clients, and closes this connection "
               "because it holds the most; open fewer sessions, and read each reply",
               settings_.max_held_mib)});
    }
    conversation_->end(false);
    socket().flush();
    is_released_ = true;
    close();
    stop_waiting();
  }

  void check(SteadyTime now) override {
    const bool has_read = std::exchange(seen_reads_, socket().reads()) != socket().reads();
    if (has_read) socket().next_layer().look_for_end();
    if (!has_read) socket().shrink();
    if (has_read || is_held_back_) heard_at_ = pinged_at_ = now;
    if (socket().is_lingering() && now - heard_at_ > max_linger_time) return close();
    const base::Duration max_silence = settings_.max_thinking_time + 2 * settings_.ping_interval;
    const base::Duration hello_time = std::min(max_hello_time, max_silence);
    if (!conversation_->is_welcomed() && now - opened_at_ > hello_time && stream_.is_open() &&
        socket().next_layer().is_open()) {
      conversation_->refuse(
          {protocol::code::limit,
           fmt::format("no hello was accepted within {:g} s, so this connection is closed",
                       std::chrono::duration<double>(hello_time).count())});
      socket().flush();
      return close();
    }
    if (now - heard_at_ > max_silence) return close();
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

  void read() {
    if (is_released_) return finish();
    is_held_back_ = is_waiting_for_turn_ || !conversation_->wants_input();
    if (is_held_back_) {
      flush_soon();
      return wakeup_.async_wait(then([this](ErrorCode) { read(); }));
    }
    const std::size_t room = input_.size() == 0 ? first_read_bytes : stream_.read_size_hint();
    stream_.async_read_some(input_.prepare(room), then([this](ErrorCode error, std::size_t size) {
                              is_cut_ = error && !is_final(error);
                              if (error) return finish();
                              input_.commit(size);
                              if (stream_.is_message_done()) receive();
                              read();
                            }));
  }

  void receive() {
    const SteadyTime began_at = std::chrono::steady_clock::now();
    is_receiving_ = true;
    conversation_->receive({static_cast<const char*>(input_.data().data()), input_.size()},
                           stream_.got_text());
    is_receiving_ = false;
    input_.clear();
    if (input_.capacity() > first_read_bytes) input_.shrink_to_fit();
    if (std::chrono::steady_clock::now() - began_at > max_cheap_time) wait_for_turn();
  }

  void finish() {
    close();
    // To store all that it had open may be costly too.
    wait_for_turn();
    end_in_turn();
  }

  void end_in_turn() {
    if (!is_waiting_for_turn_) return conversation_->end(is_cut_);
    wakeup_.async_wait([self = shared_from_this()](ErrorCode) { self->end_in_turn(); });
  }

  // In each round of the thread, every connection may have one message. Of those whose last was
  // costly, only one may, so a round stays short however many connections a flood comes on.
  void wait_for_turn() {
    if (is_released_) return;
    is_waiting_for_turn_ = true;
    costly_work_.acquire(address(), [&turns = costly_work_, executor = stream_.get_executor(),
                                     weak = weak_from_this()] {
      asio::post(executor, [&turns, weak] {
        if (const auto self = weak.lock()) self->stop_waiting();
        turns.release();
      });
    });
  }

  void stop_waiting() {
    is_waiting_for_turn_ = false;
    wakeup_.cancel();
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

  void close() { socket().next_layer().close(); }

  const Settings& settings_;
  FairSemaphore& costly_work_;
  std::unique_ptr<protocol::Error> login_refusal_;
  asio::steady_timer::rebind_executor<Executor>::other wakeup_;
  websocket::stream<BatchingSocket, false> stream_;
  std::shared_ptr<Conversation> conversation_;
  boost::beast::flat_buffer input_;
  std::size_t seen_reads_ = 0;
  SteadyTime opened_at_;
  SteadyTime heard_at_ = opened_at_;
  SteadyTime pinged_at_ = heard_at_;
  bool is_receiving_ = false;
  bool is_held_back_ = false;
  bool is_waiting_for_turn_ = false;
  bool is_released_ = false;
  bool is_flushing_ = false;
  bool is_cut_ = false;
};

}  // namespace

void serve_websocket(Stream stream, const std::string& address, const Upgrade& upgrade,
                     const protocol::Expected<>& logins, const HttpContext& context) {
  std::make_shared<WebSocketConnection>(std::move(stream), address, logins, context)
      ->accept(upgrade);
}

}  // namespace parley::net
