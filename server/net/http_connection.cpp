#include "server/net/http_connection.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/asio/append.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "server/net/linger.hpp"
#include "server/net/websocket_connection.hpp"

namespace parley::net {
namespace {

namespace http = boost::beast::http;
namespace code = protocol::code;
using namespace std::chrono_literals;
using Parser = http::request_parser<http::string_body>;

constexpr auto max_head_time = 15s;
constexpr auto max_body_time = 120s;  // in either direction
constexpr std::uint32_t max_head_bytes = 16U << 10U;
constexpr std::uint64_t max_body_bytes = 2U << 20U;

// Nothing inline and nothing from elsewhere, and no other site may frame a page.
constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

http::response<http::string_body> to_wire(Response response, bool keep_alive) {
  http::response<http::string_body> wire;
  wire.result(response.status);
  wire.set(http::field::content_type, response.content_type);
  wire.set(http::field::cache_control, "no-store");
  wire.set("X-Content-Type-Options", "nosniff");
  wire.set("Content-Security-Policy", content_security_policy);
  wire.set("Referrer-Policy", "no-referrer");
  for (const auto& [name, value] : response.headers) wire.set(name, value);
  wire.body() = std::move(response.body);
  wire.keep_alive(keep_alive);
  wire.prepare_payload();
  return wire;
}

// Nothing if the peer has just gone away.
std::optional<Response> answer_to_unreadable(ErrorCode error) {
  const auto too_large = [](unsigned status, std::string_view part, std::uint64_t limit_bytes) {
    Response response = error_response(
        {code::limit, fmt::format("a request's {} may have {} KiB", part, limit_bytes >> 10U)});
    response.status = status;
    return response;
  };
  if (error == http::error::header_limit) return too_large(431, "head", max_head_bytes);
  if (error == http::error::body_limit) return too_large(413, "body", max_body_bytes);
  if (error == http::error::end_of_stream ||
      error.category() != make_error_code(http::error::end_of_stream).category()) {
    return std::nullopt;
  }
  return error_response({code::bad_message, "this is not an HTTP request: " + error.message()});
}

class HttpConnection final : public Connection {
 public:
  HttpConnection(Socket socket, const std::string& address, const HttpContext& context)
      : Connection(context.connections, address), socket_(std::move(socket)), context_(context) {}

  static Awaitable<> serve(Socket socket, std::string address, const HttpContext* context) {
    HttpConnection self(std::move(socket), address, *context);
    bool keep_alive = true;
    while (keep_alive) keep_alive = co_await self.serve_request();
  }

  void check(SteadyTime now) override {
    if (now > deadline_) close();
  }

  void stop() override {
    is_stopping_ = true;
    if (!is_answering_) close();
  }

  std::size_t held_bytes() const override {
    if (!socket_.is_open()) return 0;
    return input_.capacity() + (body_ != nullptr ? body_->capacity() : 0);
  }

  void release() override {
    close();
    // A read or a write ends at once, but a turn may be long in coming.
    if (is_in_line_) std::string().swap(*body_);
  }

 private:
  Awaitable<bool> serve_request() {
    const auto parser = std::make_unique<Parser>();
    body_ = &parser->get().body();
    if (const ErrorCode error = co_await read_request(*parser)) {
      if (auto answer = answer_to_unreadable(error)) co_await say_last(std::move(*answer));
      co_return false;
    }
    Request request;
    if (!parse_target(parser->get().target(), request)) {
      Response answer = error_response({code::bad_message, "the request's address is malformed"});
      co_await say_last(std::move(answer));
      co_return false;
    }
    if (boost::beast::websocket::is_upgrade(parser->get()) && request.path.size() == 1 &&
        request.path[0] == "ws") {
      serve_websocket(std::move(socket_), address(), Upgrade(std::move(parser->get().base())),
                      context_);
      co_return false;
    }
    const bool keep_alive = parser->keep_alive();
    const bool wants_body = parser->get().method() != http::verb::head;
    fill_request(parser->release(), request);

    is_answering_ = true;
    deadline_ = SteadyTime::max();
    Workers& workers = context_.router.is_slow(request) ? context_.slow_workers : context_.workers;
    body_ = &request.body;
    is_in_line_ = true;
    co_await turn_in(workers.line);
    is_in_line_ = false;
    body_ = nullptr;
    if (!socket_.is_open()) {
      workers.line.leave();
      co_return false;
    }
    auto [response] = co_await respond_on(workers.threads, request);
    workers.line.leave();
    auto wire = to_wire(std::move(response), keep_alive);
    if (!wants_body) wire.body().clear();
    body_ = &wire.body();
    allow(max_body_time);
    const auto [error, size] = co_await http::async_write(socket_, wire, awaited);
    is_answering_ = false;
    body_ = nullptr;
    co_return keep_alive && !error && !is_stopping_;
  }

  Awaitable<ErrorCode> read_request(Parser& parser) {
    parser.header_limit(max_head_bytes);
    parser.body_limit(max_body_bytes);
    allow(max_head_time);
    const auto [head_error, head_size] =
        co_await http::async_read_header(socket_, input_, parser, awaited);
    if (head_error || parser.is_done()) co_return head_error;
    allow(max_body_time);
    if (boost::beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
      co_await asio::async_write(socket_, asio::buffer(go_on), awaited);
    }
    const auto [error, size] = co_await http::async_read(socket_, input_, parser, awaited);
    co_return error;
  }

  void fill_request(http::request<http::string_body> wire, Request& request) const {
    request.method = wire.method_string();
    for (const auto& field : wire) {
      request.headers[boost::to_lower_copy(std::string(field.name_string()))] = field.value();
    }
    request.body = std::move(wire.body());
    request.address = address();
  }

  Awaitable<std::tuple<>> turn_in(Line& line) {
    return asio::async_initiate<decltype(awaited), void()>(
        [this, &line](auto resume) {
          const auto shared = std::make_shared<decltype(resume)>(std::move(resume));
          line.join(address(), [shared] { asio::post(std::move(*shared)); });
        },
        awaited);
  }

  Awaitable<std::tuple<Response>> respond_on(asio::thread_pool& workers, Request& request) {
    return asio::async_initiate<decltype(awaited), void(Response)>(
        [this, &workers, &request](auto resume) {
          asio::post(workers, [this, &request, resume = std::move(resume)]() mutable {
            asio::post(
                asio::append(std::move(resume), context_.router.respond(std::move(request))));
          });
        },
        awaited);
  }

  Awaitable<> say_last(Response response) {
    auto wire = to_wire(std::move(response), false);
    allow(max_linger_time);
    co_await http::async_write(socket_, wire, awaited);
    input_.clear();
    co_await linger(socket_, input_.prepare(max_head_bytes));
  }

  void allow(std::chrono::seconds time) { deadline_ = std::chrono::steady_clock::now() + time; }

  void close() {
    ErrorCode ignored;
    socket_.close(ignored);
  }

  Socket socket_;
  const HttpContext& context_;
  boost::beast::flat_buffer input_;
  SteadyTime deadline_ = SteadyTime::max();
  std::string* body_ = nullptr;  // of the request or the response, unless a worker has it
  bool is_in_line_ = false;
  bool is_answering_ = false;
  bool is_stopping_ = false;
};

}  // namespace

void serve_http(Socket socket, const std::string& address, const HttpContext& context) {
  ErrorCode ignored;
  socket.set_option(asio::ip::tcp::no_delay(true), ignored);
  const Executor executor = socket.get_executor();
  asio::co_spawn(executor, HttpConnection::serve(std::move(socket), address, &context),
                 asio::detached);
}

void turn_away(Socket socket, const protocol::Error& error) {
  ErrorCode ignored;
  socket.non_blocking(true, ignored);
  std::array<char, max_head_bytes> unread{};
  socket.read_some(asio::buffer(unread), ignored);
  Response response = error_response(error);
  response.status = 503;
  http::write(socket, to_wire(std::move(response), false), ignored);
}

}  // namespace parley::net
