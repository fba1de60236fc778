// A DrainingBuffer spares a socket one system call for each message. Asio tries every read before
// it waits, which finds nothing if the client awaits an answer. After a read that leaves room in
// this buffer, the socket's next read waits first.
//
// The kernel tells of input only once, so an end of input that came with the last bytes goes
// unnoticed. Whoever reads into this must call Stream::look_for_end() some time after.
#pragma once

#include "server/net/asio.hpp"

namespace parley::net {

struct DrainingBuffer : asio::mutable_buffer {};

}  // namespace parley::net

// Asio has no option for this. Its own function gives done_and_exhausted only for a read of
// nothing.
namespace boost::asio::detail {

template <>
inline reactor_op::status reactive_socket_recv_op_base<parley::net::DrainingBuffer>::do_perform(
    reactor_op* base) {
  auto& op = *static_cast<reactive_socket_recv_op_base*>(base);
  if (!socket_ops::non_blocking_recv1(op.socket_, op.buffers_.data(), op.buffers_.size(), op.flags_,
                                      /*is_stream=*/true, op.ec_, op.bytes_transferred_)) {
    return not_done;
  }
  return op.bytes_transferred_ < op.buffers_.size() ? done_and_exhausted : done;
}

}  // namespace boost::asio::detail
