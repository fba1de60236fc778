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

sandbox::Ending run_process(const sandbox::Sandbox& sandbox, const sandbox::RunSpec& run_spec,
                            const Language* language, Exchange& exchange) {
  sandbox::Run run(sandbox, run_spec);
  while (!exchange.is_over()) {
    exchange.feed(run);
    const auto output = run.take();
    if (!output) break;
    exchange.take(*output);
  }
  sandbox::Ending ending = run.finish();
  exchange.conclude(ending, fault_of(ending, run_spec, language));
  return ending;
}

// The moves of one role, from its invocation until one of them is its last.
class CallExchange final : public Exchange {
 public:
  CallExchange(protocol::Referee& referee, const protocol::Function& entry, sandbox::Wiring wiring,
               std::string invocation_line, const OnWaiting& on_waiting)
      : referee_(referee),
        entry_(entry),
        wiring_(wiring),
        on_waiting_(on_waiting),
        input_(std::move(invocation_line)) {}

  bool is_over() override { return returned_ || reader_.overflow() || referee_.has_ended(); }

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
    if (returned_ || !entry_.returns_value) {
      on_waiting_(Waiting::after_move);
      return referee_.give_return(returned_ ? returned_->value : std::nullopt);
    }
    referee_.resign(Verdict::wrong_answer,
                    "the program ended without an answer: " +
                        (wiring_ == sandbox::Wiring::side
                             ? fmt::format("it exited before {} returned", entry_.name)
                             : "its last line must be `return` and the value"));
  }

 private:
  protocol::Referee& referee_;
  const protocol::Function& entry_;
  sandbox::Wiring wiring_;
  const OnWaiting& on_waiting_;
  std::string input_;  // not yet sent
  bool has_moved_ = false;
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
                      RunLog& log, const OnWaiting& on_waiting) {
  const sandbox::RunSpec& run_spec = program_.runs.at(invocation.role);
  CallExchange exchange(referee, find_role(task_, invocation.role)->entry, run_spec.wiring,
                        protocol::invocation_line(invocation) + '\n', on_waiting);
  on_waiting(Waiting::no);
  log.add(run_process(sandbox_, run_spec, program_.language, exchange),
          task_.roles.size() > 1 ? fmt::format("[{}]\n", invocation.function) : "");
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
    RolePlayer(program, task, sandbox).play(*invocation, by_calls, log, on_waiting);
  }
}

}  // namespace parley::languages
