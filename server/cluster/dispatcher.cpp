#include "server/cluster/dispatcher.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <fstream>
#include <utility>

#include "protocol/text.hpp"
#include "server/cluster/sealing.hpp"
#include "server/cluster/subjects.hpp"
#include "server/judge/job.hpp"
#include "server/store/tasks.hpp"

namespace parley::cluster {
namespace {

using QueueEntry = submissions::JobQueue::Entry;

Answer not_its_job() { return {"the worker has no such job"}; }

Answer piece_of(const std::string& whole, std::size_t offset) {
  return {.bytes = whole.substr(std::min(offset, whole.size()), piece_bytes)};
}

// NATS lets a worker name any subject, on which the server would then publish with its own rights.
// The second is what a worker's inbox becomes where workers have an account of their own.
bool is_workers_inbox(const std::string& subject) {
  return subject.starts_with(std::string(subjects::worker_inbox) + '.') ||
         subject.starts_with("_R_.");
}

}  // namespace

Dispatcher::Dispatcher(Context context)
    : context_(std::move(context)),
      link_(context_.access, Role::server,
            {std::string(subjects::ask_report), std::string(subjects::ask_work)}) {
  restrict_own_judges({});
  threads_.emplace_back(std::bind_front(&Dispatcher::keep_offering, this));
  const auto answer_on = std::bind_front(&Dispatcher::keep_answering, this);
  threads_.emplace_back(answer_on, subjects::ask_report);
  for (int i = 0; i < answering_threads; ++i) threads_.emplace_back(answer_on, subjects::ask_work);
  for (const bool is_hidden : {false, true}) queue_of(is_hidden).watch([this] { wake(); });
}

Dispatcher::~Dispatcher() {
  for (const bool is_hidden : {false, true}) queue_of(is_hidden).watch(nullptr);
  for (std::jthread& thread : threads_) thread.request_stop();
  link_.close();
}

void Dispatcher::wake() {
  const std::scoped_lock lock(wake_mutex_);
  has_news_ = true;
  woken_.notify_one();
}

void Dispatcher::keep_offering(const std::stop_token& stop) {
  auto next_round = std::chrono::steady_clock::now();
  while (!stop.stop_requested()) {
    const std::vector<Pool> pools = context_.roster.pools();
    if (std::chrono::steady_clock::now() >= next_round) {
      keep_house(pools);
      next_round = std::chrono::steady_clock::now() + report_interval;
    }
    for (const Pool& pool : pools) {
      const auto fits = [&](const QueueEntry& entry) { return can_take(pool, entry.needs); };
      for (const bool is_hidden : {false, true}) {
        offers_.top_up(
            subjects::consumer_of(pool.name, is_hidden),
            queue_of(is_hidden).count_lendable(fits, static_cast<std::size_t>(pool.judges)));
      }
    }
    std::unique_lock lock(wake_mutex_);
    woken_.wait_until(lock, stop, next_round, [this] { return has_news_; });
    has_news_ = false;
  }
}

void Dispatcher::keep_house(const std::vector<Pool>& pools) {
  restrict_own_judges(pools);
  // While NATS is away, silence says nothing against a worker. But the server's own judges need not
  // wait for ever, so once no worker is left to be heard, its jobs come back without blame.
  if (!offers_.keep_stream()) {
    if (pools.empty()) loans_.take_all();
    return;
  }
  loans_.tick();
  for (const Pool& pool : pools) {
    for (const bool is_hidden : {false, true})
      offers_.keep_consumer(subjects::consumer_of(pool.name, is_hidden));
  }
}

void Dispatcher::restrict_own_judges(const std::vector<Pool>& pools) {
  // A job that may have killed a worker is kept from the server while another worker can try it.
  const auto fits = [own = context_.own_pool(), pools](const QueueEntry& entry) {
    return own && can_take(*own, entry.needs) &&
           (entry.lost_workers == 0 || !can_take(pools, entry.needs));
  };
  for (const bool is_hidden : {false, true}) queue_of(is_hidden).restrict_judges(fits);
}

void Dispatcher::keep_answering(const std::stop_token& stop, std::string_view subject) {
  while (!stop.stop_requested()) {
    const auto message = link_.receive(subject);
    if (!message || !is_workers_inbox(message->reply)) continue;
    try {
      const auto question = question_from(message->body);
      if (!question || question->seal_key.size() != seal_key_bytes) {
        link_.publish(message->reply, "?");
      } else if (const auto given = answer(*question)) {
        link_.publish(message->reply, seal(question->seal_key, to_bytes(*given)));
      }
    } catch (const std::exception& failure) {
      spdlog::error("cannot answer a worker: {}", protocol::printable(failure.what()));
    }
  }
}

std::optional<Answer> Dispatcher::answer(const Question& question) {
  switch (question.verb) {
    case Question::Verb::report:
      return answer_report(question);
    case Question::Verb::leave:
      context_.roster.forget(question.worker);
      loans_.take_all_from(question.worker);
      return Answer();
    case Question::Verb::claim:
      return answer_claim(question);
    case Question::Verb::task:
      return answer_task(question);
    case Question::Verb::file:
      return answer_file(question);
    case Question::Verb::result:
      return loans_.take_result(question) ? Answer() : not_its_job();
  }
  return Answer{"the server knows no such question"};
}

Answer Dispatcher::answer_report(const Question& question) {
  const auto before = context_.roster.find(question.worker);
  Answer given{.bytes = context_.roster.hear(question.worker, question.bytes),
               .dropped = loans_.hear(question.worker, question.held),
               .builds_key = id_ + std::to_string(context_.erasures)};
  if (const auto member = context_.roster.find(question.worker)) given.pool = member->pool.name;
  if (given.pool.empty() || (before && before->pool.name == given.pool)) return given;
  // So that its first pull finds them.
  if (offers_.keep_stream()) {
    for (const bool is_hidden : {false, true})
      offers_.keep_consumer(subjects::consumer_of(given.pool, is_hidden));
  }
  wake();
  return given;
}

std::optional<Answer> Dispatcher::answer_claim(const Question& question) {
  if (const Loans::Bytes job = loans_.job_of(question)) return piece_of(*job, question.offset);
  const auto member = context_.roster.find(question.worker);
  if (!member || question.offset > 0) return not_its_job();
  // First, so that a job which this claim misses gets an offer of its own.
  offers_.note_claim(subjects::consumer_of(member->pool.name, question.is_hidden));
  const auto [job, is_pending] = loans_.claim(question, *member, queue_of(question.is_hidden));
  if (is_pending) return std::nullopt;
  if (!job) return not_its_job();
  wake();
  return piece_of(*job, 0);
}

Answer Dispatcher::answer_task(const Question& question) {
  const auto is_of_it = [&](const Loans::Bytes& bytes) {
    const auto job = judge::job_from(*bytes);
    return job && job->task_version == question.name;
  };
  if (std::ranges::none_of(loans_.jobs_of(question.worker), is_of_it)) return not_its_job();
  const auto spec = context_.store.read(
      [&](store::Database& database) { return store::spec_of(database, question.name); });
  if (!spec) return {"the library has no such task; if it is built in, the two Parleys differ"};
  return piece_of(spec->bytes, question.offset);
}

// Only a task's spec tells a worker the hashes of its files.
Answer Dispatcher::answer_file(const Question& question) {
  if (!task::is_hash(question.name) || loans_.jobs_of(question.worker).empty())
    return not_its_job();
  std::ifstream file(context_.blobs.file_of(question.name), std::ios::binary);
  if (!file.seekg(static_cast<std::streamoff>(question.offset)))
    return {"the server cannot read it"};
  std::string piece(piece_bytes, '\0');
  file.read(piece.data(), std::ssize(piece));
  piece.resize(static_cast<std::size_t>(file.gcount()));
  return {.bytes = std::move(piece)};
}

}  // namespace parley::cluster
