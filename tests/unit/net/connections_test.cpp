// Real connections on socket pairs. The test runs the network thread, and moves its clock.
#include <gmock/gmock.h>
#include <sys/socket.h>

#include <array>
#include <latch>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/net/serving.hpp"

namespace parley::net {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// It welcomes "hello", and wants no input after "hold".
struct Listener final : Conversation {
  void receive(std::string_view message, bool /*is_text*/) override {
    heard.emplace_back(message);
    is_holding = message == "hold";
  }
  bool wants_input() const override { return !is_holding; }
  bool is_welcomed() const override { return !heard.empty() && heard.front() == "hello"; }
  std::size_t held_bytes() const override { return size_bytes; }
  void refuse(const protocol::Error& error) override { peer->send(error.message); }
  void end(bool is_cut) override { was_cut = was_cut.value_or(is_cut); }

  Peer* peer = nullptr;
  std::vector<std::string> heard;
  bool is_holding = false;
  std::size_t size_bytes = 0;
  std::optional<bool> was_cut;  // once it has ended
};

struct OneListener final : Service {
  std::shared_ptr<Conversation> open(Peer& peer) override {
    listener->peer = &peer;
    return listener;
  }
  void check_deadlines() override {}
  void list_memory(std::vector<MemoryUsage>& /*usages*/) override {}
  void close() override {}
  bool is_idle() const override { return true; }

  std::shared_ptr<Listener> listener = std::make_shared<Listener>();
};

class Serving : public testing::Test {
 protected:
  void TearDown() override { io_.stop(); }

  Socket connect(const char* address = "192.0.2.1") {
    std::array<int, 2> ends{};
    EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    serve_http(Socket(io_.get_executor(), asio::ip::tcp::v4(), ends[0]),
               asio::ip::make_address(address), context_);
    Socket client(io_.get_executor(), asio::ip::tcp::v4(), ends[1]);
    client.non_blocking(true);
    settle();
    return client;
  }

  Socket open_websocket() {
    Socket client = connect();
    send(client,
         "GET /ws HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
         "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    EXPECT_THAT(take(client), HasSubstr(" 101 "));
    return client;
  }

  // A short text message, masked with zeros.
  static std::string frame(const std::string& text) {
    return std::string{'\x81', static_cast<char>(0x80U | text.size()), 0, 0, 0, 0} + text;
  }

  void send(Socket& client, const std::string& bytes) {
    EXPECT_EQ(client.write_some(asio::buffer(bytes)), bytes.size());
    settle();
  }

  static std::string take(Socket& client) {
    std::string bytes(4096, '\0');
    ErrorCode none_left;
    bytes.resize(client.read_some(asio::buffer(bytes), none_left));
    return bytes;
  }

  void settle() {
    while (io_.poll() > 0) continue;
  }

  void pass(std::chrono::seconds time) {
    now_ += time;
    connections_.check_all(now_);
    settle();
  }

  Listener& listener() const { return *service_.listener; }

  Settings settings_{.ping_interval = 30s, .max_thinking_time = 60s};
  SteadyTime now_;
  Gauge open_count_ = 0;
  Connections connections_{open_count_};
  OneListener service_;
  Router router_;
  asio::io_context io_;
  asio::executor_work_guard<Executor> keep_running_{io_.get_executor()};
  Workers workers_{io_, 1};
  FairSemaphore costly_work_{1};
  HttpContext context_{settings_, router_,      workers_,
                       workers_,  costly_work_, connections_,
                       service_,  nullptr,      [this] { return now_; }};
};

TEST_F(Serving, AHeadHasFifteenSecondsHoweverItDribbles) {
  Socket client = connect();
  send(client, "GET / HT");
  pass(15s);
  send(client, "TP/1.1\r\n");
  EXPECT_EQ(open_count_, 1);
  pass(1s);
  EXPECT_EQ(open_count_, 0);
}

TEST_F(Serving, ABodyHasTwoMinutesFromItsHead) {
  Socket client = connect();
  pass(10s);
  send(client, "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n");
  pass(120s);
  send(client, "some");
  EXPECT_EQ(open_count_, 1);
  pass(1s);
  EXPECT_EQ(open_count_, 0);
}

TEST_F(Serving, TheTimeThatAHandlerTakesIsNotTheClients) {
  std::latch may_answer(1);
  router_.add("GET", "/", [&](const Request&) {
    may_answer.wait();
    return Response{.body = "late"};
  });
  Socket client = connect();
  send(client, "GET / HTTP/1.1\r\nConnection: close\r\n\r\n");
  pass(1h);
  may_answer.count_down();
  while (open_count_ > 0) io_.run_one();
  EXPECT_THAT(take(client), HasSubstr("late"));
}

TEST_F(Serving, AWebSocketThatIsNotWelcomedInTimeIsToldWhyAndClosed) {
  Socket client = open_websocket();
  pass(30s);
  send(client, frame("chatter"));
  EXPECT_EQ(open_count_, 1);
  pass(1s);
  EXPECT_THAT(take(client), HasSubstr("no hello was accepted within 30 s"));
  EXPECT_EQ(open_count_, 0);
}

TEST_F(Serving, ASilentClientIsPingedAndCutAfterItsThinkingTimeAndTwoIntervals) {
  Socket client = open_websocket();
  send(client, frame("hello"));
  pass(0s);
  pass(29s);
  EXPECT_THAT(take(client), IsEmpty());
  pass(1s);
  EXPECT_EQ(take(client), (std::string{'\x89', 0}));
  pass(90s);
  EXPECT_EQ(listener().was_cut, std::nullopt);
  pass(1s);
  EXPECT_EQ(listener().was_cut, true);
}

TEST_F(Serving, AnyMessageEndsTheSilence) {
  Socket client = open_websocket();
  for (int i = 0; i < 5; ++i) {
    send(client, frame("hello"));
    pass(0s);
    pass(120s);
  }
  EXPECT_EQ(open_count_, 1);
}

TEST_F(Serving, HeldInputIsNoSilenceAndComesInOrderAfterAWake) {
  Socket client = open_websocket();
  send(client, frame("hello") + frame("hold") + frame("a") + frame("b"));
  pass(0s);
  pass(1h);
  EXPECT_THAT(listener().heard, ElementsAre("hello", "hold"));
  ASSERT_EQ(open_count_, 1);
  listener().is_holding = false;
  listener().peer->wake();
  settle();
  EXPECT_THAT(listener().heard, ElementsAre("hello", "hold", "a", "b"));
}

TEST_F(Serving, MessagesOfEveryLengthStayWholeWhenTheyComeTogether) {
  Socket client = open_websocket();
  std::vector<std::string> texts;
  std::string frames;
  for (char size = 0; size <= 125; ++size) frames += frame(texts.emplace_back(size, size));
  send(client, frames);
  EXPECT_EQ(listener().heard, texts);
}

TEST_F(Serving, AnEndThatComesWithTheLastMessageIsSeenByTheNextCheck) {
  Socket client = open_websocket();
  client.write_some(asio::buffer(frame("hello")));
  client.shutdown(Socket::shutdown_send);
  settle();
  pass(0s);
  EXPECT_THAT(listener().heard, ElementsAre("hello"));
  EXPECT_EQ(listener().was_cut, true);
}

TEST_F(Serving, AClientThatHoldsTooMuchIsToldAndMayNotReturn) {
  Socket client = open_websocket();
  send(client, frame("hello"));
  const Socket bystander = connect("192.0.2.2");
  listener().size_bytes = 2'000'000;
  std::vector<MemoryUsage> usages;
  connections_.list_memory(usages);
  release_beyond(1'000'000, usages);
  settle();
  EXPECT_THAT(take(client), HasSubstr("because it holds the most"));
  EXPECT_EQ(listener().was_cut, false);
  EXPECT_EQ(open_count_, 1);
}

TEST_F(Serving, OneAddressGetsThreeQuartersOfTheConnections) {
  settings_.max_connections = 4;
  const auto refusal = [this](const char* address) {
    const auto room = connections_.check_room(settings_, address);
    return room ? "" : room.error().message;
  };
  std::array flood = {connect(), connect(), connect()};
  EXPECT_EQ(refusal("192.0.2.1"), "your address has its limit of 3 connections");
  EXPECT_EQ(refusal("192.0.2.2"), "");
  const Socket last = connect("192.0.2.2");
  EXPECT_EQ(refusal("192.0.2.3"), "the server has its limit of 4 connections");
  flood[0].close();
  settle();
  EXPECT_EQ(refusal("192.0.2.1"), "");
}

}  // namespace
}  // namespace parley::net
