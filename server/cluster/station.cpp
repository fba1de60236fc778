#include "server/cluster/station.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <future>
#include <stdexcept>
#include <utility>

#include "protocol/text.hpp"
#include "server/base/random.hpp"
#include "server/base/rest.hpp"
#include "server/cluster/roster.hpp"
#include "server/cluster/sealing.hpp"
#include "server/cluster/subjects.hpp"
#include "server/submissions/judges.hpp"

namespace parley::cluster {

using namespace std::chrono_literals;
using submissions::Outcome;

Station::Lane::Lane(bool hidden, int count, const submissions::Worker::Judge& judge)
    : is_hidden(hidden),
      judges(count),
      queue(count, base::steady_time),
      worker(queue, count, judge) {}

Station::Station(Access access, Settings settings)
    : settings_(std::move(settings)),
      id_(base::fresh_id()),
      link_(std::move(access), Role::worker),
      visible_(false, settings_.judges, settings_.judge),
      hidden_(true, submissions::hidden_judges_for(settings_.judges), settings_.judge) {
  threads_.emplace_back([this] { keep_reporting(); });
  for (Lane* lane : {&visible_, &hidden_}) {
    for (int i = 0; i < lane->judges; ++i)
      threads_.emplace_back([this, lane] { keep_judging(*lane); });
  }
}

Station::~Station() {
  leave();
  link_.close();
}

void Station::leave() {
  if (stop_.request_stop()) ask_once({.verb = Question::Verb::leave}, 1s);
}

std::optional<Answer> Station::ask_once(Question question, std::chrono::milliseconds patience) {
  question.worker = id_;
  question.seal_key = fresh_seal_key();
  // In one line with the reports, so that none of those is heard after it.
  const bool is_report =
      question.verb == Question::Verb::report || question.verb == Question::Verb::leave;
  const auto reply = link_.request(is_report ? subjects::ask_report : subjects::ask_work,
                                   to_bytes(question), patience);
  if (!reply) return std::nullopt;
  const auto bytes = unseal(question.seal_key, reply->body);
  auto answer = bytes ? answer_from(*bytes) : std::nullopt;
  if (!is_misunderstood_.exchange(!answer) && !answer)
    spdlog::warn(
        "the server does not understand this worker; run the same version of Parley on both");
  return answer;
}

Answer Station::ask(const Question& question) {
  std::chrono::milliseconds patience = 2s;
  while (!stop_.stop_requested()) {
    const auto due = std::chrono::steady_clock::now() + patience;
    if (auto answer = ask_once(question, patience)) return std::move(*answer);
    // While reports get through, the server is slow or far, and not away.
    const bool is_slow = unanswered_reports_ == 0 && std::chrono::steady_clock::now() >= due;
    patience = is_slow ? std::min<std::chrono::milliseconds>(2 * patience, 1min) : 2s;
    base::rest(stop_.get_token(), 200ms);
  }
  return {"the worker stops"};
}

std::optional<std::string> Station::ask_for_pieces(Question question, const task::TakeBlock& take) {
  for (;; question.offset += piece_bytes) {
    const Answer answer = ask(question);
    if (answer.refusal) return answer.refusal;
    take(answer.bytes);
    if (answer.bytes.size() < piece_bytes) return std::nullopt;
  }
}

void Station::fetch(Question question, const task::TakeBlock& take) {
  const std::string name = question.name;
  if (const auto refusal = ask_for_pieces(std::move(question), take))
    throw std::runtime_error(fmt::format("cannot fetch {}: {}", name, *refusal));
}

void Station::keep_reporting() {
  auto due = std::chrono::steady_clock::now();
  while (base::rest(stop_.get_token(), std::chrono::ceil<std::chrono::milliseconds>(
                                           due - std::chrono::steady_clock::now()))) {
    const bool is_connected = !link_.problem();
    due = std::chrono::steady_clock::now() + (is_connected ? report_interval : 50ms);
    if (is_connected) report();
  }
}

void Station::report() {
  std::unique_lock lock(mutex_);
  const std::map<std::string, Held> held = held_;
  lock.unlock();
  Question question{.verb = Question::Verb::report};
  for (const auto& [offer, job] : held) {
    link_.publish(job.ack_subject, "+WPI");
    question.held[offer] =
        job.lane->queue.progress_of({offer}).value_or(submissions::Progress()).share_done;
  }
  question.bytes = settings_.report();
  if (stop_.stop_requested()) return;
  constexpr int tolerated = 3;
  if (const auto answer = ask_once(std::move(question), 2 * report_interval)) {
    if (unanswered_reports_.exchange(0) >= tolerated) spdlog::info("the server answers now");
    take_in(*answer);
  } else if (++unanswered_reports_ == tolerated) {
    spdlog::warn("no server answers on the queue; is `parley-server serve --queue` running?");
  }
}

void Station::take_in(const Answer& answer) {
  for (const std::string& offer : answer.dropped) {
    for (Lane* lane : {&visible_, &hidden_}) lane->queue.cancel({offer});
  }
  std::unique_lock lock(mutex_);
  const Answer before = std::exchange(latest_, answer);
  lock.unlock();
  has_pool_.notify_all();
  // The figures in a notice move with each measurement.
  const bool is_news = before.bytes.empty() || answer.pool != before.pool;
  if (!answer.bytes.empty() && is_news)
    spdlog::warn("this worker {}", protocol::printable(answer.bytes));
  if (!answer.pool.empty() && answer.pool != before.pool) spdlog::info("taking jobs");
  if (answer.builds_key != before.builds_key) settings_.forget_builds();
}

void Station::keep_judging(Lane& lane) {
  while (!stop_.stop_requested()) {
    const auto offer = pull_offer(lane);
    if (!offer) continue;
    std::string job;
    Outcome outcome;
    if (!ask_for_pieces(
            {.verb = Question::Verb::claim, .name = *offer, .is_hidden = lane.is_hidden},
            [&](std::string_view piece) { job += piece; })) {
      outcome = judge(lane, *offer, std::move(job));
      send(*offer, outcome);
    }
    std::unique_lock lock(mutex_);
    const std::string ack_subject = held_.extract(*offer).mapped().ack_subject;
    lock.unlock();
    link_.publish(ack_subject, "+ACK");
    // Else it would be the first to ask for the same job again.
    if (outcome.status == Outcome::Status::not_ready) base::rest(stop_.get_token(), 5s);
  }
}

std::optional<std::string> Station::pull_offer(Lane& lane) {
  std::unique_lock lock(mutex_);
  if (!has_pool_.wait(lock, stop_.get_token(), [this] { return !latest_.pool.empty(); }))
    return std::nullopt;
  const std::string consumer = subjects::consumer_of(latest_.pool, lane.is_hidden);
  lock.unlock();
  const auto start = std::chrono::steady_clock::now();
  const auto offer = link_.request(std::string(subjects::pull) + consumer,
                                   R"({"batch":1,"expires":1000000000})", 2s);
  if (!offer) {
    if (std::chrono::steady_clock::now() - start < 500ms) base::rest(stop_.get_token(), 200ms);
    return std::nullopt;
  }
  lock.lock();
  // After a stall, JetStream may deliver one that is still being judged here.
  const auto [held, is_new] = held_.try_emplace(offer->body, Held{.lane = &lane});
  held->second.ack_subject = offer->reply;
  return is_new ? std::optional(offer->body) : std::nullopt;
}

Outcome Station::judge(Lane& lane, const std::string& offer, std::string job) {
  auto promise = std::make_shared<std::promise<Outcome>>();
  std::future<Outcome> outcome = promise->get_future();
  lane.queue.add(
      {offer, offer}, [offer, bytes = std::move(job), promise = std::move(promise)]() mutable {
        return submissions::Try{{{offer, offer}, std::move(bytes)},
                                [promise](const Outcome& given) { promise->set_value(given); }};
      });
  bool has_stalled = false;
  for (bool is_ready = false; !is_ready;) {
    const auto start = std::chrono::steady_clock::now();
    is_ready = outcome.wait_for(200ms) == std::future_status::ready;
    has_stalled = has_stalled || std::chrono::steady_clock::now() - start > 1s;
    if (stop_.stop_requested()) return {};
  }
  // The solution's clock ran on meanwhile, so its verdict may be unjust.
  if (has_stalled) return {Outcome::Status::stopped, "it stood still, so it hands a job back"};
  try {
    return outcome.get();
  } catch (const std::future_error&) {
    return {};  // it was dropped before it began
  }
}

void Station::send(const std::string& offer, const Outcome& outcome) {
  for (Question piece{.verb = Question::Verb::result, .name = offer}; !piece.status;
       piece.offset += piece_bytes) {
    piece.bytes = outcome.body.substr(piece.offset, piece_bytes);
    if (piece.bytes.size() < piece_bytes) piece.status = outcome.status;
    if (ask(piece).refusal) return;
  }
}

}  // namespace parley::cluster
