#include "server/play/live_session.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "server/base/random.hpp"
#include "server/contest/redaction.hpp"
#include "server/play/live_suite.hpp"
#include "server/play/player.hpp"
#include "server/store/shares.hpp"

namespace parley::play {

LiveSession::LiveSession(Origin origin)
    : origin_(std::move(origin)),
      started_at_(context().steady_clock()),
      last_move_at_(started_at_) {
  ++context().metrics.open_sessions;
}

LiveSession::~LiveSession() { --context().metrics.open_sessions; }

PlayContext& LiveSession::context() const { return host().player->context(); }

void LiveSession::check_deadlines(base::Time now) {
  const task::Deadlines& deadlines = context().settings.deadlines;
  if (const auto missed = missed_deadline(deadlines, started_at_, last_move_at_, now))
    stop(protocol::Verdict::time_limit, *missed, now);
}

void LiveSession::tell_time_left(Player& player, protocol::SessionNumber number,
                                 base::Time now) const {
  if (!is_watched_) return;
  const auto ms_until = [now](base::Time end) {
    return std::chrono::floor<std::chrono::milliseconds>(std::max(end, now) - now).count();
  };
  const task::Deadlines& deadlines = context().settings.deadlines;
  protocol::TimeLeft left{number, ms_until(started_at_ + deadlines.session)};
  if (!waits_for_other_player(is_hosted_by(player, number)))
    left.move_ms = ms_until(last_move_at_ + deadlines.move);
  player.send(left);
}

void LiveSession::finish(task::SessionRecord record, const Participant& partner) {
  const std::shared_ptr<LiveSession> self = host().player->remove_session(host().number);
  if (partner.player) partner.player->remove_session(partner.number);

  record.result.id = base::fresh_id();
  record.result.place = origin_.place;
  record.user = host().player->identity().name;
  record.by_account = host().player->identity().account.has_value();
  if (origin_.suite) {
    record.attempt = origin_.suite->attempt().id;
    record.contest = origin_.suite->attempt().contest;
    record.is_virtual = origin_.suite->attempt().is_virtual;
  }
  // The game is the partner's too. A guest is known only by having its id.
  if (partner.player && record.by_account) {
    const auto share = [id = record.result.id,
                        other = partner.player->identity().account](store::Database& database) {
      if (!other) return store::share(database, id, store::anyone);
      // She may have been renamed since her hello.
      store::share(database, id, store::account_with_number(database, other->number)->username);
    };
    context().recorder.write(share, [](const store::Failure& /*failure*/) {});
  }

  auto announce = [origin = origin_, partner, is_ranked = !record.contest.empty(),
                   result = record.result](const store::Failure& failure) {
    for (const auto& [player, number] : {origin.host, partner}) {
      if (player && failure) player->refuse({not_stored(), number});
      if (player && !failure)
        player->send(protocol::SessionEnded{number, is_ranked ? contest::seal(result) : result});
    }
    if (origin.suite) origin.suite->end_case(failure ? std::nullopt : std::optional(result));
  };
  context().recorder.add_session(std::move(record), host().player->identity().account,
                                 host().player->when_stored(std::move(announce)));
}

}  // namespace parley::play
