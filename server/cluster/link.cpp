#include "server/cluster/link.hpp"

#include <fmt/core.h>
#include <nats/nats.h>
#include <spdlog/spdlog.h>

#include <deque>
#include <functional>
#include <map>
#include <stdexcept>
#include <utility>

#include "server/base/random.hpp"
#include "server/base/rest.hpp"
#include "server/cluster/subjects.hpp"

namespace parley::cluster {
namespace {

using namespace std::chrono_literals;

template <class T>
using NatsHandle = std::unique_ptr<T, void (*)(T*)>;

void require_ok(natsStatus status) {
  if (status != NATS_OK)
    throw std::runtime_error(fmt::format("libnats: {}", natsStatus_GetText(status)));
}

void log_nats_error(natsConnection* /*connection*/, natsSubscription* /*subscription*/,
                    natsStatus status, void* /*closure*/) {
  spdlog::warn("the queue says: {}", natsStatus_GetText(status));
}

NatsHandle<natsOptions> nats_options_for(const Access& access) {
  natsOptions* options = nullptr;
  require_ok(natsOptions_Create(&options));
  NatsHandle<natsOptions> owned(options, natsOptions_Destroy);
  require_ok(natsOptions_SetURL(options, access.url.c_str()));
  // The library's own reconnecting would skip our checks, and send what is no longer true.
  natsOptions_SetAllowReconnect(options, false);
  natsOptions_SetIgnoreDiscoveredServers(options, true);
  natsOptions_SetSendAsap(options, true);
  natsOptions_SetPingInterval(options, 5000);
  natsOptions_SetMaxPingsOut(options, 3);
  natsOptions_SetWriteDeadline(options, 10000);
  natsOptions_SetErrorHandler(options, log_nats_error, nullptr);
  if (!access.user.empty())
    require_ok(natsOptions_SetUserInfo(options, access.user.c_str(), access.password.c_str()));
  if (access.authority.empty()) return owned;
  require_ok(natsOptions_SetSecure(options, true));
  require_ok(natsOptions_SetCATrustedCertificates(options, access.authority.c_str()));
  if (!access.certified_name.empty())
    require_ok(natsOptions_SetExpectedHostname(options, access.certified_name.c_str()));
  return owned;
}

std::string why_not_connected(natsStatus status, const Access& access) {
  const bool is_of_tls = status == NATS_SSL_ERROR || status == NATS_SECURE_CONNECTION_WANTED ||
                         status == NATS_SECURE_CONNECTION_REQUIRED;
  const char* cause = "cannot be reached; is nats-server running there?";
  if (is_of_tls || status == NATS_CONNECTION_AUTH_FAILED) {
    cause =
        is_of_tls ? "is not the queue that these keys were made for" : "refuses these credentials";
    if (access.authority.empty()) cause = "needs keys: give --queue-keys";
  }
  return fmt::format("the queue at {} {}", access.url, cause);
}

std::optional<Message> next_message(natsSubscription* subscription,
                                    std::chrono::milliseconds patience) {
  natsMsg* message = nullptr;
  if (natsSubscription_NextMsg(&message, subscription, patience.count()) != NATS_OK)
    return std::nullopt;
  const NatsHandle<natsMsg> owned(message, natsMsg_Destroy);
  const auto size = static_cast<std::size_t>(natsMsg_GetDataLength(message));
  if (size == 0) return std::nullopt;  // a status of NATS's own
  const char* reply = natsMsg_GetReply(message);
  return Message{{natsMsg_GetData(message), size}, reply != nullptr ? reply : ""};
}

}  // namespace

struct Link::Connection {
  explicit Connection(natsConnection* made) : handle(made, natsConnection_Destroy) {}
  // Its reader must end before any subscription does.
  ~Connection() { natsConnection_Close(handle.get()); }

  NatsHandle<natsConnection> handle;
  std::map<std::string, NatsHandle<natsSubscription>, std::less<>> served;
  std::mutex retiring;
  std::deque<NatsHandle<natsSubscription>> retired;

  // Before 3.6.1, libnats crashes if a subscription is freed just as a message comes for it, as a
  // late reply may. So one is freed only once many more requests have ended.
  void retire(NatsHandle<natsSubscription> subscription) {
    constexpr std::size_t max_retired = 1024;
    natsSubscription_Unsubscribe(subscription.get());
    const std::scoped_lock lock(retiring);
    retired.push_back(std::move(subscription));
    if (retired.size() > max_retired) retired.pop_front();
  }

  // Null if it fails.
  NatsHandle<natsSubscription> subscribe(const std::string& subject) const {
    natsSubscription* subscription = nullptr;
    natsConnection_SubscribeSync(&subscription, handle.get(), subject.c_str());
    return {subscription, natsSubscription_Destroy};
  }

  // Each has an inbox of its own, since JetStream delivers under another subject than the reply's.
  std::optional<Message> request(Role role, std::string_view subject, std::string_view body,
                                 std::chrono::milliseconds patience) {
    const std::string inbox = fmt::format(
        "{}.{}", role == Role::worker ? subjects::worker_inbox : "_INBOX", base::fresh_id());
    auto subscription = subscribe(inbox);
    if (!subscription ||
        natsConnection_PublishRequest(handle.get(), std::string(subject).c_str(), inbox.c_str(),
                                      body.data(), static_cast<int>(body.size())) != NATS_OK)
      return std::nullopt;
    auto reply = next_message(subscription.get(), patience);
    retire(std::move(subscription));
    return reply;
  }
};

Link::Link(Access access, Role role, std::vector<std::string> served)
    : access_(std::move(access)),
      role_(role),
      served_(std::move(served)),
      connecting_(std::bind_front(&Link::stay_connected, this)) {}

void Link::close() {
  connecting_ = {};
  if (const auto connection = current()) natsConnection_Close(connection->handle.get());
  changed_.notify_all();
}

std::shared_ptr<Link::Connection> Link::connect() const {
  natsConnection* handle = nullptr;
  const natsStatus status = natsConnection_Connect(&handle, nats_options_for(access_).get());
  auto connection = std::make_shared<Connection>(handle);
  if (status != NATS_OK) throw std::runtime_error(why_not_connected(status, access_));
  if (const auto exposure = exposure_of(access_)) throw std::runtime_error(*exposure);
  for (const std::string& subject : served_) {
    if (connection->request(Role::worker, subject, "?", 1s)) {
      throw std::runtime_error(fmt::format(
          "another server uses the queue at {}; each needs a nats-server of its own", access_.url));
    }
    auto subscription = connection->subscribe(subject);
    if (!subscription) throw std::runtime_error(why_not_connected(NATS_ERR, access_));
    connection->served.emplace(subject, std::move(subscription));
  }
  return connection;
}

void Link::stay_connected(const std::stop_token& stop) {
  for (int failures = 0; !stop.stop_requested(); base::rest(stop, failures < 20 ? 250ms : 1s)) {
    if (const auto connection = current()) {
      if (!natsConnection_IsClosed(connection->handle.get())) continue;
      set_state(nullptr, fmt::format("the connection to the queue at {} is lost", access_.url));
    }
    try {
      set_state(connect(), std::nullopt);
      failures = 0;
    } catch (const std::exception& failure) {
      set_state(nullptr, failure.what());
      ++failures;
    }
  }
  nats_ReleaseThreadMemory();
}

void Link::set_state(std::shared_ptr<Connection> connection, std::optional<std::string> problem) {
  const std::scoped_lock lock(mutex_);
  if (!problem) spdlog::info("connected to the queue at {}", access_.url);
  if (problem && problem != problem_) spdlog::warn("{}", *problem);
  std::swap(connection_, connection);
  problem_ = std::move(problem);
  changed_.notify_all();
}

std::shared_ptr<Link::Connection> Link::current() const {
  const std::scoped_lock lock(mutex_);
  return connection_;
}

std::optional<std::string> Link::problem() const {
  const std::scoped_lock lock(mutex_);
  return problem_;
}

bool Link::publish(const std::string& subject, std::string_view body) {
  const auto connection = current();
  return connection &&
         natsConnection_Publish(connection->handle.get(), subject.c_str(), body.data(),
                                static_cast<int>(body.size())) == NATS_OK;
}

std::optional<Message> Link::request(std::string_view subject, std::string_view body,
                                     std::chrono::milliseconds patience) {
  const auto connection = current();
  return connection ? connection->request(role_, subject, body, patience) : std::nullopt;
}

std::optional<Message> Link::receive(std::string_view subject) {
  const auto connection = current();
  if (connection && !natsConnection_IsClosed(connection->handle.get()))
    return next_message(connection->served.find(subject)->second.get(), 1s);
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, 250ms);
  return std::nullopt;
}

}  // namespace parley::cluster
