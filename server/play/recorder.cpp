#include "server/play/recorder.hpp"

#include <memory>
#include <utility>

#include "server/contest/redaction.hpp"
#include "server/store/attempts.hpp"
#include "server/store/sessions.hpp"

namespace parley::play {

protocol::Error not_stored() {
  return {protocol::code::unavailable,
          "the server's database failed, so this was not stored and does not count; its disk may "
          "be full, and its log has the cause"};
}

Recorder::Done Recorder::on_network_thread(Done done) {
  ++unfinished_;
  // `done` moves on with the call, so that what it holds is also destroyed on the network thread.
  return [this, done = std::move(done)](const store::Failure& failure) mutable {
    post([this, done = std::exchange(done, {}), failure] {
      --unfinished_;
      done(failure);
    });
  };
}

void Recorder::add_session(task::SessionRecord record, const accounts::Viewer& author, Done done) {
  const auto shared = std::make_shared<std::optional<task::SessionRecord>>(std::move(record));
  store_.write_later(
      {[shared, number = author ? author->number : 0](store::Database& database) {
         const auto account =
             number == 0 ? std::nullopt : store::account_with_number(database, number);
         if (account && account->is_erased) shared->reset();
         if (!*shared) return;
         if (account) (*shared)->user = account->username;
         store::add_session(database, **shared);
       },
       [this, shared, finish = on_network_thread(std::move(done))](const store::Failure& failure) {
         if (!failure && *shared) tell_of(**shared);
         finish(failure);
       }});
}

void Recorder::tell_of(const task::SessionRecord& record) {
  const bool is_ranked = !record.contest.empty();
  journal_.add(record, is_ranked ? contest::seal(record.result) : record.result);
  if (is_ranked) return;  // /metrics is public
  metrics_.queries += record.result.queries;
  ++metrics_.sessions_by_verdict.at(static_cast<std::size_t>(record.result.verdict));
}

void Recorder::interrupt_attempt(std::string id) {
  to_interrupt_.push_back(std::move(id));
  retry();
}

void Recorder::retry() {
  const auto now = std::chrono::steady_clock::now();
  if (to_interrupt_.empty() || now < retry_at_) return;
  const auto ids = std::exchange(to_interrupt_, {});
  write(
      [ids](store::Database& database) {
        for (const std::string& id : ids) {
          if (store::find_attempt(database, id)) store::interrupt_attempt(database, id);
        }
      },
      [this, ids, now](const store::Failure& failure) {
        if (!failure) return;
        to_interrupt_.insert(to_interrupt_.end(), ids.begin(), ids.end());
        retry_at_ = now + std::chrono::seconds(2);
      });
}

}  // namespace parley::play
