// Asio's types as the server uses them. A concrete executor spares each operation a type erasure.
#pragma once

#include <utility>

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/use_awaitable.hpp>

namespace parley::net {

namespace asio = boost::asio;

using ErrorCode = boost::system::error_code;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;

template <class T = void>
using Awaitable = asio::awaitable<T, Executor>;

// A peer that goes away is ordinary, so errors are returned, not thrown.
inline constexpr asio::as_tuple_t<asio::use_awaitable_t<Executor>> awaited;

}  // namespace parley::net
