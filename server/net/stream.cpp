#include "server/net/stream.hpp"

#include <openssl/err.h>
#include <openssl/ssl.h>

#include <stdexcept>
#include <tuple>

namespace parley::net {

Stream::Stream(Socket socket) : socket_(std::move(socket)), tls_(nullptr, SSL_free) {
  ErrorCode ignored;
  socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  socket_.non_blocking(true, ignored);
}

Awaitable<> Stream::detect_tls(SSL_CTX* context) {
  char first = 0;  // after an error, the next read reports it
  co_await socket_.async_receive(asio::buffer(&first, 1), Socket::message_peek, awaited);
  if (first != SSL3_RT_HANDSHAKE || !is_open()) co_return;
  tls_.reset(SSL_new(context));
  if (!tls_ || SSL_set_fd(tls_.get(), socket_.native_handle()) != 1)
    throw std::runtime_error("cannot start TLS");
  SSL_set_accept_state(tls_.get());
}

template <class Call, class Buffer>
Stream::Outcome Stream::try_tls(Call call, Buffer buffer) {
  if (buffer.size() == 0) return {};
  // OpenSSL knows only the descriptor's number, which may be another client's by now.
  if (!is_open()) return {.error = asio::error::operation_aborted};
  if (has_tls_failed_) return {.error = asio::error::connection_reset};
  ERR_clear_error();
  std::size_t size = 0;
  switch (SSL_get_error(tls_.get(), call(tls_.get(), buffer.data(), buffer.size(), &size))) {
    case SSL_ERROR_NONE:
      return {.size = size};
    case SSL_ERROR_WANT_READ:
      return {.error = asio::error::would_block, .awaits = Socket::wait_read};
    case SSL_ERROR_WANT_WRITE:
      return {.error = asio::error::would_block, .awaits = Socket::wait_write};
    case SSL_ERROR_ZERO_RETURN:
      return {.error = asio::error::eof};
    default:
      has_tls_failed_ = true;
      return {.error = asio::error::connection_reset};
  }
}

Stream::Outcome Stream::try_read(asio::mutable_buffer buffer) {
  return try_tls(SSL_read_ex, buffer);
}

Stream::Outcome Stream::try_write(asio::const_buffer buffer) {
  return try_tls(SSL_write_ex, buffer);
}

std::size_t Stream::send_tls(asio::const_buffer buffer, ErrorCode& error) {
  error = {};
  std::size_t sent = 0;
  while (!error && sent < buffer.size()) {
    const Outcome outcome = try_write(buffer + sent);
    sent += outcome.size;
    error = outcome.error;
  }
  return sent;
}

void Stream::look_for_end() {
  char next = 0;
  ErrorCode error;
  socket_.receive(asio::buffer(&next, 1), Socket::message_peek, error);
  // This makes the kernel tell of the end again.
  if (error && error != asio::error::would_block) socket_.shutdown(Socket::shutdown_receive, error);
}

void Stream::end_output() {
  if (tls_ && is_open() && !has_tls_failed_) SSL_shutdown(tls_.get());
  ErrorCode ignored;
  socket_.shutdown(Socket::shutdown_send, ignored);
}

Awaitable<> Stream::linger(asio::mutable_buffer scrap) {
  end_output();
  ErrorCode error;
  while (!error) std::tie(error, std::ignore) = co_await socket_.async_read_some(scrap, awaited);
}

void Stream::close() {
  ErrorCode ignored;
  socket_.close(ignored);
}

}  // namespace parley::net
