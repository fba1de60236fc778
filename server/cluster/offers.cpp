#include "server/cluster/offers.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "protocol/text.hpp"
#include "server/base/random.hpp"
#include "server/cluster/subjects.hpp"

namespace parley::cluster {
namespace {

// A failure has the member `error`.
nlohmann::json call_jetstream(Link& link, const std::string& call,
                              const nlohmann::json& request = nlohmann::json::object()) {
  const auto reply = link.request("$JS.API." + call, request.dump(), std::chrono::seconds(2));
  auto json = nlohmann::json::parse(reply ? reply->body : "", nullptr, false);
  if (json.is_object()) return json;
  return {{"error", "it does not answer; was nats-server started with -js?"}};
}

}  // namespace

bool Offers::keep_stream() {
  auto stream = call_jetstream(link_, fmt::format("STREAM.INFO.{}", subjects::stream));
  if (stream.contains("error")) {
    stream = call_jetstream(link_, fmt::format("STREAM.CREATE.{}", subjects::stream),
                            {{"name", subjects::stream},
                             {"subjects", {fmt::format("{}*", subjects::jobs)}},
                             {"retention", "workqueue"},
                             {"storage", "memory"},
                             {"max_msgs", 100'000}});
  }
  const bool works = !stream.contains("error");
  std::optional<std::string> problem;
  if (!works && !link_.problem())
    problem = "the queue's JetStream fails: " + protocol::printable(stream["error"].dump());
  const std::scoped_lock lock(mutex_);
  if (problem && problem != problem_) spdlog::warn("{}", *problem);
  problem_ = problem;
  return works;
}

void Offers::keep_consumer(const std::string& consumer) {
  const std::string name = fmt::format("{}.{}", subjects::stream, consumer);
  auto info = call_jetstream(link_, "CONSUMER.INFO." + name);
  if (info.contains("error")) {
    const nlohmann::json config = {
        {"durable_name", consumer}, {"filter_subject", std::string(subjects::jobs) + consumer},
        {"ack_policy", "explicit"}, {"ack_wait", std::chrono::nanoseconds(ack_wait).count()},
        {"max_ack_pending", -1},    {"max_waiting", 100'000}};
    info = call_jetstream(link_, "CONSUMER.DURABLE.CREATE." + name,
                          {{"stream_name", subjects::stream}, {"config", config}});
  }
  const nlohmann::json& pending = info["num_pending"];
  if (!pending.is_number_unsigned()) return;
  const std::scoped_lock lock(mutex_);
  unclaimed_[consumer] = std::min(unclaimed_[consumer], pending.get<std::size_t>());
}

void Offers::top_up(const std::string& consumer, std::size_t wanted) {
  std::unique_lock lock(mutex_);
  const std::size_t before = unclaimed_[consumer];
  unclaimed_[consumer] = std::max(before, wanted);
  lock.unlock();
  for (std::size_t count = before; count < wanted; ++count)
    link_.publish(std::string(subjects::jobs) + consumer, base::fresh_id());
}

void Offers::note_claim(const std::string& consumer) {
  const std::scoped_lock lock(mutex_);
  if (std::size_t& count = unclaimed_[consumer]; count > 0) --count;
}

std::optional<std::string> Offers::problem() const {
  if (auto of_link = link_.problem()) return of_link;
  const std::scoped_lock lock(mutex_);
  return problem_;
}

}  // namespace parley::cluster
