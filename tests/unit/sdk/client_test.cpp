// What the library promises beyond what `parley` uses, against a real server.
#include "client/sdk/client.hpp"

#include <gmock/gmock.h>

#include <boost/process/child.hpp>
#include <boost/process/io.hpp>
#include <filesystem>

#include "client/sdk/hang_up.hpp"
#include "client/sdk/http.hpp"
#include "client/sdk/tasks.hpp"

namespace parley::sdk {
namespace {

using protocol::Verdict;

auto fails_with(const std::string& code) {
  return testing::Throws<Failure>(testing::Property(&Failure::code, code));
}

class Library : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_NE(::mkdtemp(data_.data()), nullptr);
    process_ = boost::process::child(SERVER_PROGRAM, "serve", "--listen", "127.0.0.1:0", "--data",
                                     data_, boost::process::std_out > output_,
                                     boost::process::std_err > boost::process::null);
    std::string line;
    ASSERT_TRUE(std::getline(output_, line));
    server_ = {.address = *parse_address(line.substr(line.rfind(' '))),
               .timeout = std::chrono::minutes(1)};
    client_.emplace(server_, Identity{.name = "guest"});
    triangulation_ = task(server_, "triangulation").manifest;
  }

  void TearDown() override {
    kill_server();
    std::filesystem::remove_all(data_);
  }

  void kill_server() {
    if (process_.valid() && process_.running()) process_.terminate();
  }

  std::string data_ = testing::TempDir() + "parley-test-XXXXXX";
  boost::process::ipstream output_;
  boost::process::child process_;
  Server server_;
  std::optional<Client> client_;
  protocol::Manifest triangulation_;
};

TEST_F(Library, APlayerThatWalksAwayAbandonsItsCase) {
  EXPECT_EQ(client_->play_case(triangulation_, {}, [](RemoteSession&) {}).verdict,
            Verdict::abandoned);
}

TEST_F(Library, ACallOfAnUnknownFunctionEndsTheSession) {
  const auto session = client_->start(triangulation_, {});
  ASSERT_TRUE(session->next_invocation());
  EXPECT_EQ(session->call("peek", {}), std::nullopt);
  EXPECT_TRUE(session->has_ended());
  EXPECT_EQ(session->result().verdict, Verdict::invalid_call);
}

TEST_F(Library, ARefusedStartHarmsNoOtherSession) {
  const auto good = client_->start(triangulation_, {});
  const auto bad = client_->start(triangulation_, {.params = {{"n", 4}}});
  EXPECT_FALSE(bad->next_invocation());
  EXPECT_THAT([&] { bad->result(); }, fails_with(protocol::code::bad_case));
  ASSERT_TRUE(good->next_invocation());
  EXPECT_EQ(good->call("query", {0, 1}), 0);
}

TEST_F(Library, APlayersExceptionEndsItsSuiteAndNotTheConnection) {
  const Player faulty = [](RemoteSession&) { throw std::domain_error("mine"); };
  EXPECT_THROW(client_->play_suite(triangulation_, {.threads = 4}, faulty), std::domain_error);
  const auto report = client_->play_suite(triangulation_, {.threads = 4}, [](RemoteSession&) {});
  EXPECT_EQ(report.verdict, Verdict::abandoned);
}

TEST_F(Library, VoidCallsWithoutEndReachTheQueryLimit) {
  const auto dashed_line = task(server_, "dashed-line").manifest;
  const auto result = client_->play_case(dashed_line, {}, [](RemoteSession& session) {
    session.next_invocation();
    while (!session.has_ended()) session.call("penUp", {});
  });
  EXPECT_EQ(result.verdict, Verdict::query_limit);
  EXPECT_EQ(result.queries, 5001);
}

TEST_F(Library, ALostConnectionEndsItsSessionsAndRefusesNewOnes) {
  server_.timeout = std::chrono::seconds(3);  // how long it waits for the server to be back
  client_.emplace(server_, Identity{.name = "guest"});
  const auto session = client_->start(triangulation_, {});
  ASSERT_TRUE(session->next_invocation());
  kill_server();
  EXPECT_FALSE(session->next_invocation());
  EXPECT_THAT([&] { session->result(); }, fails_with(code::connection_lost));
  EXPECT_THAT([&] { client_->start(triangulation_, {}); }, fails_with(code::connection_lost));
}

TEST_F(Library, HangingUpLeavesNothingOpenOnTheServer) {
  const auto session = client_->start(triangulation_, {});
  ASSERT_TRUE(session->next_invocation());
  const auto has_none_open = [&] {
    const std::string metrics = send_request(server_, {.path = "/metrics"}).body;
    return metrics.find("\nparley_open_sessions 0\n") != std::string::npos;
  };
  ASSERT_FALSE(has_none_open());
  hang_up();
  // Far less than the server waits after a cut.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!has_none_open()) ASSERT_LT(std::chrono::steady_clock::now(), deadline);
}

TEST_F(Library, ATasksIdAndATokenStayText) {
  EXPECT_THAT([&] { task(server_, "cards?a b"); }, fails_with(protocol::code::unknown_task));
  EXPECT_EQ(send_request(server_, {.path = "/healthz"}).status, 200);
  server_.token = "a\r\nHost: b";
  EXPECT_THROW(send_request(server_, {.path = "/healthz"}), std::invalid_argument);
}

}  // namespace
}  // namespace parley::sdk
