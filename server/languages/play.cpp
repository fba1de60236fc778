#include "server/languages/play.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "protocol/lines.hpp"
#include "server/languages/diagnosis.hpp"
#include "server/sandbox/wakeup.hpp"

namespace parley::languages {
namespace {

using protocol::Verdict;

// The referee's side of one process: all that differs between the line protocol and plain text.
class Exchange {
 public:
  virtual ~Exchange() = default;

  virtual bool is_over() = 0;
  // Gives the process the input that is due, and waits for it for a moment.
  virtual void feed(sandbox::Run& run) = 0;
  virtual void take(std::string_view output) = 0;
  // The process is dead.
  virtual void conclude(const sandbox::Ending& ending, const std::optional<Fault>& fault) = 0;
};

// `source` is `run`, or what cuts one game out of its output.
void relay(sandbox::Run& run, auto& source, Exchange& exchange) {
  while (!exchange.is_over()) {
    exchange.feed(run);
    const auto output = source.take();
    if (!output) break;
    exchange.take(*output);
  }
}

sandbox::Ending run_process(const sandbox::Sandbox& sandbox, const sandbox::RunSpec& run_spec,
                            const Language* language, Exchange& exchange) {
  sandbox::Run run(sandbox, run_spec);
  relay(run, run, exchange);
  sandbox::Ending ending = run.finish();
  exchange.conclude(ending, fault_of(ending, run_spec, language));
  return ending;
}

// The moves of one role, from its invocation until one of them is its last.
class CallExchange final : public Exchange {
 public:
  CallExchange(protocol::Referee& referee, const protocol::Manifest& task,
               const protocol::Invocation& invocation, sandbox::Wiring wiring, OnWaiting on_waiting)
      : referee_(referee),
        role_(*find_role(task, invocation.role)),
        wiring_(wiring),
        on_waiting_(std::move(on_waiting)),
        input_(protocol::invocation_line(invocation) + '\n') {}

  bool is_over() override { return returned_ || reader_.overflow() || referee_.has_ended(); }
  bool has_returned() const { return returned_.has_value(); }
  // For that of the call which has ended the game.
  bool awaits_reply() const {
    const auto call = std::ranges::find(role_.calls, last_call_, &protocol::Function::name);
    return !returned_ && referee_.has_ended() && call != role_.calls.end() && call->returns_value;
  }

  void feed(sandbox::Run& run) override {
    if (std::exchange(has_moved_, false)) run.note_move();
    if (!input_.empty()) run.send(std::exchange(input_, ""));
    sandbox::Run::wait_for({&run});
  }

  void take(std::string_view output) override {
    reader_.add(output);
    while (!is_over()) {
      const auto line = reader_.next_line();
      if (!line) return;
      auto move = protocol::parse_line(*line);
      if (auto* call = std::get_if<protocol::CallLine>(&move)) {
        has_moved_ = true;
        last_call_ = call->function;
        on_waiting_(Waiting::after_move);
        const auto value = referee_.call(call->function, std::move(call->args));
        on_waiting_(Waiting::no);
        if (value) input_ += fmt::format("{}\n", *value);
      } else if (auto* last = std::get_if<protocol::ReturnLine>(&move)) {
        returned_ = std::move(*last);
      }
    }
  }

  void conclude(const sandbox::Ending& ending, const std::optional<Fault>& fault) override {
    if (!is_over() && ending.is_clean()) take("\n");  // it may not have ended its last line
    if (referee_.has_ended()) return;
    if (reader_.overflow()) return referee_.resign(Verdict::output_limit, *reader_.overflow());
    if (fault && (ending.breach || !returned_))
      return referee_.resign(fault->verdict, fault->message);
    if (returned_ || !role_.entry.returns_value) {
      on_waiting_(Waiting::after_move);
      return referee_.give_return(returned_ ? returned_->value : std::nullopt);
    }
    referee_.resign(Verdict::wrong_answer,
                    "the program ended without an answer: " +
                        (wiring_ == sandbox::Wiring::side
                             ? fmt::format("it exited before {} returned", role_.entry.name)
                             : "its last line must be `return` and the value"));
  }

 private:
  protocol::Referee& referee_;
  const protocol::Role& role_;
  sandbox::Wiring wiring_;
  OnWaiting on_waiting_;
  std::string input_;  // not yet sent
  bool has_moved_ = false;
  std::string last_call_;
  protocol::LineReader reader_;
  std::optional<protocol::ReturnLine> returned_;
};

// One pass of a whole program.
class TextExchange final : public Exchange {
 public:
  TextExchange(protocol::TextReferee& referee, const OnWaiting& on_waiting)
      : referee_(referee), on_waiting_(on_waiting) {
    referee.on_news([wakeup = wakeup_] { wakeup->notify(); });
  }

  // Waits for all the input of a pass. False if the session ends first.
  bool save_input(const std::filesystem::path& file) {
    for (std::string input; !is_over(); wakeup_->wait_with(nullptr)) {
      const protocol::TextNews news = referee_.take_news();
      input += news.input;
      if (!news.input_has_ended) continue;
      base::write_file(file, input);
      return true;
    }
    return false;
  }

  bool is_over() override { return referee_.has_ended(); }

  void feed(sandbox::Run& run) override {
    const protocol::TextNews news = referee_.take_news();
    if (!news.input.empty()) run.send(news.input);
    if (news.input_has_ended) run.close_input();
    // While more input may be on its way, waiting is the judge's doing or the network's.
    const bool may_get_input = !news.judge_is_waiting && !news.input_has_ended;
    run.excuse_waiting(may_get_input);
    // A program that is seen to wait has shown as much as one that has moved.
    const bool is_waiting = may_get_input && run.activity() != sandbox::Activity::working;
    on_waiting_(is_waiting ? Waiting::after_move : Waiting::no);
    wakeup_->wait_with(&run);
  }

  void take(std::string_view output) override { referee_.give_output(output); }

  void conclude(const sandbox::Ending& /*ending*/, const std::optional<Fault>& fault) override {
    on_waiting_(Waiting::after_move);
    if (fault) return referee_.give_exit(fault->verdict, fault->message);
    referee_.give_exit(std::nullopt, "");
  }

 private:
  protocol::TextReferee& referee_;
  const OnWaiting& on_waiting_;
  // The referee may keep it for longer than this lives.
  std::shared_ptr<const sandbox::Wakeup> wakeup_ = std::make_shared<sandbox::Wakeup>();
};

void play_pass(const Program& program, const protocol::RunProgram& pass,
               protocol::TextReferee& referee, const sandbox::Sandbox& sandbox, RunLog& log,
               const OnWaiting& on_waiting) {
  TextExchange exchange(referee, on_waiting);
  sandbox::RunSpec run_spec = program.only_run();
  run_spec.command.insert(run_spec.command.end(), pass.args.begin(), pass.args.end());
  std::optional<base::TemporaryFolder> folder;
  if (pass.has_whole_input) {
    run_spec.input_file = folder.emplace().path() / "input";
    if (!exchange.save_input(run_spec.input_file)) return;
  }
  log.add(run_process(sandbox, run_spec, program.language, exchange),
          pass.pass > 1 ? fmt::format("[pass {}]\n", pass.pass) : "");
}

std::string heading_of(const protocol::Manifest& task, const protocol::Invocation& invocation) {
  return task.roles.size() > 1 ? fmt::format("[{}]\n", invocation.function) : "";
}

void play_in_new_run(const Program& program, const protocol::Manifest& task,
                     const protocol::Invocation& invocation, protocol::Referee& referee,
                     const sandbox::Sandbox& sandbox, RunLog& log, const OnWaiting& on_waiting) {
  const sandbox::RunSpec& run_spec = program.runs.at(invocation.role);
  CallExchange exchange(referee, task, invocation, run_spec.wiring, on_waiting);
  on_waiting(Waiting::no);
  log.add(run_process(sandbox, run_spec, program.language, exchange), heading_of(task, invocation));
}

}  // namespace

void RunLog::add(const sandbox::Ending& ending, const std::string& heading) {
  if (!ending.debug_output.empty()) {
    if (!debug_output.empty() && !debug_output.ends_with('\n')) debug_output += '\n';
    debug_output += heading + ending.debug_output;
  }
  usage.cpu_time = std::max(usage.cpu_time, ending.usage.cpu_time);
  usage.peak_memory_kib = std::max(usage.peak_memory_kib, ending.usage.peak_memory_kib);
}

void RolePlayer::play(const protocol::Invocation& invocation, protocol::Referee& referee,
                      RunLog& log) {
  const OnWaiting ignore = [](Waiting) {};
  if (std::exchange(role_, invocation.role) != invocation.role) resident_.reset();
  if (!program_.staying_roles.contains(role_))
    return play_in_new_run(program_, task_, invocation, referee, sandbox_, log, ignore);

  const sandbox::RunSpec& run_spec = program_.runs.at(role_);
  CallExchange exchange(referee, task_, invocation, run_spec.wiring, ignore);
  // What an earlier game has done to its run is no fault of this one.
  if ((resident_ && resident_->start_game()) ||
      resident_.emplace(sandbox_, run_spec, *program_.language).start_game()) {
    relay(resident_->run(), *resident_, exchange);
    if (exchange.has_returned() || exchange.awaits_reply())
      resident_->await_end(exchange.awaits_reply());
  }
  const sandbox::Ending ending = resident_->end_game();
  if (!resident_->can_play_again()) resident_.reset();
  exchange.conclude(ending, fault_of(ending, run_spec, program_.language));
  log.add(ending, heading_of(task_, invocation));
}

RunLog play(const Program& program, const protocol::Manifest& task, protocol::Referee& by_calls,
            protocol::TextReferee& by_text, const sandbox::Sandbox& sandbox,
            const OnWaiting& on_waiting) {
  RunLog log;
  if (!has_calls(task)) {
    while (const auto pass = by_text.next_run())
      play_pass(program, *pass, by_text, sandbox, log, on_waiting);
    return log;
  }
  while (true) {
    on_waiting(Waiting::for_invocation);
    const auto invocation = by_calls.next_invocation();
    if (!invocation) return log;
    play_in_new_run(program, task, *invocation, by_calls, sandbox, log, on_waiting);
  }
}

}  // namespace parley::languages
