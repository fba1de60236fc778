// A BatchingSocket lies under Beast's WebSocket. A write only appends to a backlog, whole and at
// once, so frames cannot interleave and nobody waits to send. The backlog is flushed before the
// next read from the network, so the replies to many messages leave in one system call. While a
// peer does not read and the backlog is long, nothing is read from that peer.
#pragma once

#include <array>
#include <boost/asio/append.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_prefix.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/role.hpp>
#include <functional>
#include <memory>
#include <string>

#include "server/net/draining_buffer.hpp"
#include "server/net/stream.hpp"

namespace parley::net {

class BatchingSocket {
 public:
  using executor_type = Executor;

  // `on_backlog` is called when a read begins although the network did not take the whole backlog.
  // The owner, who can keep this alive meanwhile, must then call after_flushing_to().
  BatchingSocket(Stream stream, std::function<void()> on_backlog)
      : stream_(std::move(stream)), on_backlog_(std::move(on_backlog)) {}

  Executor get_executor() { return stream_.get_executor(); }
  Stream& next_layer() { return stream_; }
  std::size_t reads() const { return reads_; }
  bool is_lingering() const { return dropped_input_ != nullptr; }
  std::size_t held_bytes() const {
    return stream_.held_bytes() + backlog_.capacity() + (is_lingering() ? sizeof(DroppedInput) : 0);
  }

  // Sends as much as the network takes now.
  void flush() {
    if (backlog_.empty()) return;
    ErrorCode error;
    backlog_.erase(0, stream_.send(asio::buffer(backlog_), error));
    // The next read reports a broken connection.
    if (error && error != asio::error::would_block) backlog_.clear();
    if (backlog_.capacity() > max_kept_bytes) shrink();
  }

  // Frees an empty backlog.
  void shrink() {
    if (backlog_.empty()) backlog_.shrink_to_fit();
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, ErrorCode& error) {
    error = {};
    return write_some(buffers);
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    const std::size_t before = backlog_.size();
    for (const asio::const_buffer buffer : boost::beast::buffers_range_ref(buffers))
      backlog_.append(static_cast<const char*>(buffer.data()), buffer.size());
    return backlog_.size() - before;
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    const std::size_t size = write_some(buffers);
    flush();
    asio::post(get_executor(), asio::append(std::forward<Handler>(handler), ErrorCode(), size));
  }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    // One buffer makes it recv, which is cheaper than recvmsg.
    const DrainingBuffer buffer{boost::beast::buffers_front(buffers)};
    after_flushing_to(max_backlog_bytes,
                      [this, buffer, next = std::forward<Handler>(handler)]() mutable {
                        ++reads_;
                        if (!backlog_.empty()) on_backlog_();
                        stream_.async_read_some(buffer, std::move(next));
                      });
  }

  // Runs `next` once the backlog is no longer than `size_bytes`, or the connection is broken.
  template <class Next>
  void after_flushing_to(std::size_t size_bytes, Next next) {
    flush();
    if (backlog_.size() <= size_bytes) return next();
    stream_.socket().async_wait(
        Socket::wait_write, [this, size_bytes, next = std::move(next)](ErrorCode error) mutable {
          if (error) backlog_.clear();
          after_flushing_to(size_bytes, std::move(next));
        });
  }

  // Runs `next` once the peer or the owner has closed.
  template <class Next>
  void after_lingering(Next next) {
    ++reads_;  // the time to linger counts from the last read
    dropped_input_ = std::make_unique<DroppedInput>();
    asio::co_spawn(get_executor(), stream_.linger(asio::buffer(*dropped_input_)),
                   [next = std::move(next)](const std::exception_ptr&) mutable { next(); });
  }

  // Beast's blocking writes need a blocking stream, reads included. Only writes are used.
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, ErrorCode& error);
  template <class Buffers>
  std::size_t read_some(const Buffers& buffers);

 private:
  using DroppedInput = std::array<char, std::size_t{16} << 10U>;

  static constexpr std::size_t max_backlog_bytes = std::size_t{64} << 10U;
  static constexpr std::size_t max_kept_bytes = 4096;

  Stream stream_;
  std::function<void()> on_backlog_;
  std::string backlog_;
  std::unique_ptr<DroppedInput> dropped_input_;
  std::size_t reads_ = 0;
};

// Beast finds this by the type of its stream. Its own teardown closes after a single read.
template <class Handler>
void async_teardown(boost::beast::role_type /*role*/, BatchingSocket& socket, Handler&& handler) {
  socket.after_flushing_to(0, [&socket, done = std::forward<Handler>(handler)]() mutable {
    socket.after_lingering([done = std::move(done)]() mutable { done(ErrorCode()); });
  });
}

}  // namespace parley::net
