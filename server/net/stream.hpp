// A Stream is a client's socket, with or without TLS, as one type that Beast can use. Without TLS,
// each operation is the socket's own. It may be moved only while no operation is pending.
#pragma once

#include <openssl/types.h>

#include <algorithm>
#include <boost/asio/append.hpp>
#include <boost/asio/post.hpp>
#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>

#include "server/net/asio.hpp"

namespace parley::net {

// The owner of a lingering stream closes it after this long.
inline constexpr std::chrono::seconds max_linger_time(2);

class Stream {
 public:
  using executor_type = Executor;

  explicit Stream(Socket socket);

  Executor get_executor() { return socket_.get_executor(); }
  Socket& socket() { return socket_; }
  bool is_open() const { return socket_.is_open(); }
  bool has_tls() const { return tls_ != nullptr; }
  // About.
  std::size_t held_bytes() const { return tls_ ? 2 * max_record_bytes : 0; }

  // Waits for the peer's first byte, and speaks TLS from then on if that begins a handshake. The
  // handshake is part of the first read.
  Awaitable<> detect_tls(SSL_CTX* context);

  // Sends as much as the network takes now. What it did not take must be offered again.
  std::size_t send(asio::const_buffer buffer, ErrorCode& error) {
    return tls_ ? send_tls(buffer, error) : socket_.write_some(buffer, error);
  }

  // `buffer` is an asio::mutable_buffer or a DrainingBuffer.
  template <class Buffer, class Handler>
  void async_read_some(Buffer buffer, Handler&& handler) {
    if (!tls_) return socket_.async_read_some(buffer, std::forward<Handler>(handler));
    repeat([this, buffer] { return try_read(buffer); }, std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    if (!tls_) return socket_.async_write_some(buffers, std::forward<Handler>(handler));
    // Beast gives each header a buffer of its own, which would become a packet.
    std::string record(std::min(asio::buffer_size(buffers), max_record_bytes), '\0');
    asio::buffer_copy(asio::buffer(record), buffers);
    repeat([this, record = std::move(record)] { return try_write(asio::buffer(record)); },
           std::forward<Handler>(handler));
  }

  // Ends a read that waits although the peer has ended its output or has gone.
  void look_for_end();
  // Tells the peer that nothing follows.
  void end_output();
  // Closing with input unread would reset the connection before the peer has read the last answer.
  // This ends the output, and drops input into `scrap` until the peer or the owner closes.
  Awaitable<> linger(asio::mutable_buffer scrap);
  void close();
  friend void beast_close_socket(Stream& stream) { stream.close(); }

 private:
  static constexpr std::size_t max_record_bytes = std::size_t{16} << 10U;

  struct Outcome {
    std::size_t size = 0;
    ErrorCode error;
    std::optional<Socket::wait_type> awaits;  // then it is to be tried again
  };

  template <class Call, class Buffer>
  Outcome try_tls(Call call, Buffer buffer);
  Outcome try_read(asio::mutable_buffer buffer);
  Outcome try_write(asio::const_buffer buffer);
  std::size_t send_tls(asio::const_buffer buffer, ErrorCode& error);

  template <class Try, class Handler>
  void repeat(Try attempt, Handler handler) {
    const Outcome outcome = attempt();
    if (!outcome.awaits) {
      return asio::post(get_executor(),
                        asio::append(std::move(handler), outcome.error, outcome.size));
    }
    socket_.async_wait(*outcome.awaits, [this, attempt = std::move(attempt),
                                         handler = std::move(handler)](ErrorCode error) mutable {
      if (error) return std::move(handler)(error, std::size_t{0});
      repeat(std::move(attempt), std::move(handler));
    });
  }

  Socket socket_;
  std::unique_ptr<SSL, void (*)(SSL*)> tls_;
  bool has_tls_failed_ = false;
};

}  // namespace parley::net
