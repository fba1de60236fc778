// A TextSession is a client playing one case in text. The task's programs run in the sandbox,
// driven by a thread of this object's own, and the client is their SolutionEndpoint. The functions
// are for the network thread, and none of them waits.
#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstddef>
#include <deque>
#include <functional>
#include <string>
#include <thread>
#include <utility>

#include "protocol/text.hpp"
#include "protocol/text_referee.hpp"
#include "server/judge/checked_judge.hpp"
#include "server/judge/own_case.hpp"
#include "server/judge/text_case.hpp"
#include "server/play/live_session.hpp"
#include "server/play/player.hpp"
#include "server/play/remote_solution.hpp"

namespace parley::play {
namespace {

using protocol::Error;
using protocol::Expected;
using protocol::Verdict;
namespace code = protocol::code;

constexpr std::size_t max_of_an_account = 32;
constexpr std::chrono::seconds max_wait_for_a_turn(20);

// Whose share of the server's sessions a player uses.
std::string owner_of(const Player& player) {
  const accounts::Identity& who = player.identity();
  return who.account ? "the account " + who.name : "the guests at " + who.address;
}

class TextSession final : public LiveSession {
 public:
  // Its player keeps it until it has finished, which is the last thing that the thread posts.
  TextSession(Origin origin, const TextCase& chosen)
      : LiveSession(std::move(origin)),
        solution_(host().number, std::bind_front(&TextSession::hold, this)),
        thread_([this, chosen] {
          context().recorder.post(
              [this, record = play(chosen)]() mutable { finish(std::move(record)); });
        }) {
    context().text_session_hosts.insert(host().player.get());
  }

  ~TextSession() override {
    auto& hosts = context().text_session_hosts;
    hosts.erase(hosts.find(host().player.get()));
  }

  Expected<> take(const protocol::ClientMessage& move, bool /*is_from_host*/,
                  base::Time now) override {
    if (const auto* output = std::get_if<protocol::Output>(&move)) {
      output_bytes_ += output->text.size();
      solution_.post_output(output->text);
    } else if (const auto* exit = std::get_if<protocol::Exit>(&move)) {
      solution_.post_exit(exit->reason ? std::optional(languages::Fault{
                                             *exit->reason, task::reported_message(exit->message)})
                                       : std::nullopt);
    } else if (const auto* resign = std::get_if<protocol::Resign>(&move)) {
      solution_.post_stop({resign->reason, task::reported_message(resign->message)}, true);
    } else {
      return Error{code::bad_message, "this session is played in text: send output and exit"};
    }
    note_move(now);
    return {};
  }

  void stop(Verdict verdict, const std::string& message, base::Time /*now*/) override {
    solution_.post_stop({verdict, message}, false);
  }

  bool send_held(base::Time now) override {
    if (held_.empty()) return false;
    host().player->send(held_.front());
    held_.pop_front();
    note_move(now);  // the judge's counts too
    return true;
  }

  std::size_t held_bytes() const override {
    constexpr std::size_t input_message_bytes = 4096;
    return output_bytes_ + held_.size() * input_message_bytes;
  }

 private:
  // These three run on the session's thread.
  task::SessionRecord play_own(const TextCase& chosen) {
    judge::CaseMaker& maker = context().checked_judge->case_maker(*chosen.task);
    if (!context().own_input_turn->try_acquire_for(max_wait_for_a_turn))
      return maker.refusal("the server is busy with other inputs; try again soon");
    const auto give_back = [](std::binary_semaphore* taken) { taken->release(); };
    std::unique_ptr<std::binary_semaphore, decltype(give_back)> turn(
        context().own_input_turn.get());
    const auto own = maker.make(chosen.own_input);
    turn.reset();
    if (!own) return maker.refusal(own.error().message);
    return maker.conclude(**own, maker.play(**own, [&](const judge::CaseContext& of_case) {
      return play_case(of_case, (*own)->item(), solution_).record;
    }));
  }

  task::SessionRecord play(const TextCase& chosen) {
    const task::Task& task = *chosen.task;
    try {
      task::SessionRecord record =
          chosen.stored == nullptr
              ? play_own(chosen)
              : play_case(context().checked_judge->context_for(task), *chosen.stored, solution_)
                    .record;
      record.reported_by_client = solution_.has_reported(record.result.verdict);
      if (record.result.verdict == Verdict::judge_error) {
        spdlog::error("a session of {}: {} {}", task.manifest().id,
                      protocol::printable(record.result.message),
                      protocol::printable(record.judge_message));
      }
      return record;
    } catch (const std::exception& failure) {
      spdlog::error("a session of {} failed: {}", task.manifest().id,
                    protocol::printable(failure.what()));
      task::SessionRecord record =
          judge::bare_record(task, chosen.stored != nullptr ? *chosen.stored : task::Case());
      record.result = {.verdict = Verdict::judge_error,
                       .message = "the judge failed; the server's log has the cause"};
      return record;
    }
  }

  void hold(protocol::ServerMessage message) {
    context().recorder.post([this, message = std::move(message)]() mutable {
      held_.push_back(std::move(message));
      host().player->send_held();
    });
  }

  RemoteSolution solution_;
  std::deque<protocol::ServerMessage> held_;
  std::size_t output_bytes_ = 0;  // all that the client has sent, which may be unread
  std::jthread thread_;
};

}  // namespace

Opened open_text_case(const Origin& origin, const TextCase& chosen) {
  const Player& player = *origin.host.player;
  const PlayContext& shared = player.context();
  const judge::Problem problem = shared.checked_judge != nullptr
                                     ? shared.checked_judge->sandbox_problem()
                                     : judge::why_no_judge;
  if (problem)
    return Error{code::unavailable, "this server cannot run a package's validator: " + *problem};
  const auto full = [](const std::string& who, std::size_t limit, const char* remedy) {
    return Error{code::limit,
                 fmt::format("{} {} open sessions of packages; {}", who, limit, remedy)};
  };
  const auto& hosts = shared.text_session_hosts;
  if (std::cmp_greater_equal(hosts.count(&player), protocol::max_text_sessions))
    return full("a connection may have", protocol::max_text_sessions, "finish one of them first");
  const std::size_t total = shared.settings.max_text_sessions;
  if (hosts.size() >= total) return full("the server has its limit of", total, "try again soon");
  std::size_t share = net::share_of(total);
  if (player.identity().account) share = std::min(share, max_of_an_account);
  const std::string owner = owner_of(player);
  const auto owned =
      std::ranges::count(hosts, owner, [](const Player* other) { return owner_of(*other); });
  if (std::cmp_greater_equal(owned, share))
    return full(owner + " may have", share, "try again soon");
  return std::make_shared<TextSession>(origin, chosen);
}

}  // namespace parley::play
