#include "server/net/remote_party.hpp"

#include <fmt/core.h>
#include <sys/eventfd.h>

#include <utility>

namespace parley::net {
namespace {

// In both directions together. It bounds what a session can make the server hold.
constexpr std::size_t max_traffic_bytes = std::size_t{16} << 20U;

}  // namespace

RemoteParty::RemoteParty(protocol::SessionNumber number,
                         std::function<void(protocol::ServerMessage)> send)
    : number_(number), send_(std::move(send)), wakeup_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}

void RemoteParty::wake() const { eventfd_write(wakeup_.get(), 1); }

void RemoteParty::count_traffic(std::size_t size_bytes) {
  traffic_bytes_ += size_bytes;
  if (traffic_bytes_ <= max_traffic_bytes || stop_) return;
  stop_ = {
      protocol::Verdict::output_limit,
      fmt::format(
          "a case that is played remotely may exchange {} MiB; upload the solution for larger ones",
          max_traffic_bytes >> 20U)};
}

void RemoteParty::post_output(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  ++outputs_;
  count_traffic(text.size());
  if (!stop_ && !has_exited_) output_ += text;
  wake();
}

void RemoteParty::post_exit(std::optional<runner::Fault> fault) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(has_exited_, true)) return;
  if (fault) reported_ = fault->verdict;
  exit_fault_ = std::move(fault);
  wake();
}

void RemoteParty::post_stop(runner::Fault fault, bool is_the_clients_word) {
  const std::scoped_lock lock(mutex_);
  if (stop_) return;
  if (is_the_clients_word) reported_ = fault.verdict;
  stop_ = std::move(fault);
  wake();
}

bool RemoteParty::has_reported(protocol::Verdict verdict) {
  const std::scoped_lock lock(mutex_);
  return reported_ == verdict;
}

void RemoteParty::begin_pass(const std::vector<std::string>& arguments) {
  input_is_closed_ = false;
  told_outputs_ = -1;
  {
    const std::scoped_lock lock(mutex_);
    has_exited_ = false;
  }
  send_(protocol::RunProgram{number_, ++pass_, arguments});
}

void RemoteParty::send(std::string_view input) {
  {
    const std::scoped_lock lock(mutex_);
    count_traffic(input.size());
    if (stop_) return;
  }
  told_outputs_ = -1;
  constexpr std::size_t step_bytes = 4096;
  for (std::size_t done = 0; done < input.size(); done += step_bytes) {
    unsent_ += input.substr(done, step_bytes);
    send_(protocol::Input{number_, protocol::take_text_piece(unsent_)});
  }
}

void RemoteParty::close_input() {
  if (std::exchange(input_is_closed_, true)) return;
  told_outputs_ = -1;
  send_(protocol::Input{number_, std::exchange(unsent_, ""), true});
}

void RemoteParty::wait_with(runner::Run* validator) {
  runner::Run::wait_for({validator}, wakeup_.get());
  eventfd_t ignored = 0;
  eventfd_read(wakeup_.get(), &ignored);
  const std::scoped_lock lock(mutex_);
  if (stop_) throw judge::CaseStopped{*stop_};
}

std::optional<std::string> RemoteParty::take(bool judge_is_waiting) {
  const std::scoped_lock lock(mutex_);
  if (!output_.empty()) {
    if (has_exited_) wake();
    return std::exchange(output_, "");
  }
  if (has_exited_) return std::nullopt;
  if (judge_is_waiting && std::exchange(told_outputs_, outputs_) != outputs_)
    send_(protocol::Waiting{number_, outputs_});
  return "";
}

std::optional<runner::Fault> RemoteParty::end_pass() {
  const std::scoped_lock lock(mutex_);
  return exit_fault_;
}

}  // namespace parley::net
