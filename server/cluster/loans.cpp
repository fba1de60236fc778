#include "server/cluster/loans.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "protocol/text.hpp"

namespace parley::cluster {

using submissions::Outcome;

Loans::~Loans() {
  for (const auto& [offer, loan] : loans_) loan.queue->complete(loan.ticket, {});
}

Loans::Loan* Loans::find(const Question& question) {
  const auto loan = loans_.find(question.name);
  if (loan == loans_.end() || loan->second.worker != question.worker || !loan->second.job)
    return nullptr;
  loan->second.silence = 0;
  return &loan->second;
}

Loans::Claimed Loans::claim(const Question& question, const Member& member,
                            submissions::LocalQueue& queue) {
  // JetStream has delivered the offer again, which it also does after a stall of its own.
  take_back_if(true, [&](const std::string& offer, const Loan& loan) {
    return offer == question.name && loan.worker != question.worker &&
           loan.silence >= doubtful_silence;
  });
  std::unique_lock lock(mutex_);
  if (const auto known = loans_.find(question.name); known != loans_.end()) {
    if (known->second.worker != question.worker) return {};
    return {known->second.job, known->second.job == nullptr};
  }
  const bool has_suspect = std::ranges::any_of(loans_, [&](const auto& other) {
    return other.second.worker == question.worker && other.second.lost_workers > 0;
  });
  // Nobody else removes it while it has no job. Until then it counts as what it may turn out to be.
  Loan& loan = loans_[question.name] = {.worker = question.worker,
                                        .worker_name = member.name,
                                        .queue = &queue,
                                        .lost_workers = has_suspect ? 0 : 1};
  lock.unlock();
  auto lent = queue.lend([&](const submissions::JobQueue::Entry& entry) {
    return can_take(member.pool, entry.needs) && (!has_suspect || entry.lost_workers == 0);
  });
  lock.lock();
  if (!lent || loan.has_left) {
    loans_.erase(question.name);
    lock.unlock();
    if (lent) queue.give_back(lent->lease.ticket, false);
    return {};
  }
  loan.ticket = lent->lease.ticket;
  loan.job = std::make_shared<const std::string>(std::move(lent->lease.job));
  loan.lost_workers = lent->lost_workers;
  return {loan.job};
}

Loans::Bytes Loans::job_of(const Question& question) {
  const std::scoped_lock lock(mutex_);
  const Loan* loan = find(question);
  return loan != nullptr ? loan->job : nullptr;
}

std::vector<Loans::Bytes> Loans::jobs_of(const std::string& worker) const {
  const std::scoped_lock lock(mutex_);
  std::vector<Bytes> jobs;
  for (const auto& [offer, loan] : loans_) {
    if (loan.worker == worker && loan.job) jobs.push_back(loan.job);
  }
  return jobs;
}

bool Loans::take_result(const Question& question) {
  std::unique_lock lock(mutex_);
  Loan* open = find(question);
  if (open == nullptr || question.offset > open->result.size()) return false;
  // A piece may come twice, and the double may come late.
  if (question.offset == open->result.size()) open->result += question.bytes;
  const bool is_too_large = open->result.size() > max_result_mib << 20U;
  if (!question.status && !is_too_large) return true;
  Loan loan = std::move(loans_.extract(question.name).mapped());
  lock.unlock();

  Outcome outcome{Outcome::Status::failed, {}, loan.worker_name};
  const auto complaint = [&] {
    return fmt::format("the worker {}: {}", loan.worker_name, protocol::shorten(loan.result, 2000));
  };
  if (is_too_large) {
    outcome.body = fmt::format("a result may have {} MiB", max_result_mib);
  } else if (question.status == Outcome::Status::judged) {
    outcome = {Outcome::Status::judged, std::move(loan.result), loan.worker_name};
  } else if (question.status == Outcome::Status::failed) {
    outcome.body = complaint();
  } else if (question.status == Outcome::Status::stopped && !loan.result.empty() &&
             has_stalled_too_often(loan.ticket)) {
    outcome.status = Outcome::Status::fatal;
    outcome.body = fmt::format("workers stood still {} times while they judged it", max_stalls);
  } else {
    // Another worker may be ready for it.
    if (!loan.result.empty()) spdlog::warn("{}", protocol::printable(complaint()));
    loan.queue->give_back(loan.ticket, false);
    return true;
  }
  loan.queue->complete(loan.ticket, outcome);
  return true;
}

bool Loans::has_stalled_too_often(const submissions::Ticket& ticket) {
  const std::scoped_lock lock(mutex_);
  return ++stalls_[ticket.try_id] >= max_stalls;
}

std::vector<std::string> Loans::hear(const std::string& worker,
                                     const std::map<std::string, double>& held) {
  // The answer to its claim may never have come.
  take_back_if(false, [&](const std::string& offer, const Loan& loan) {
    return loan.worker == worker && !held.contains(offer) && loan.silence >= doubtful_silence;
  });
  std::vector<std::string> dropped;
  const std::scoped_lock lock(mutex_);
  for (const auto& [offer, share] : held) {
    const Loan* loan = find({.name = offer, .worker = worker});
    const double share_done = share > 0 ? std::min(share, 1.0) : 0;
    if (loan == nullptr || !loan->queue->note_progress(loan->ticket, share_done))
      dropped.push_back(offer);
  }
  return dropped;
}

void Loans::take_all_from(const std::string& worker) {
  std::unique_lock lock(mutex_);
  for (auto& [offer, loan] : loans_) {
    if (loan.worker == worker) loan.has_left = true;
  }
  lock.unlock();
  take_back_if(false, [&](const std::string&, const Loan& loan) { return loan.worker == worker; });
}

void Loans::take_all() {
  take_back_if(false, [](const std::string&, const Loan&) { return true; });
}

void Loans::tick() {
  take_back_if(true, [](const std::string&, Loan& loan) { return ++loan.silence >= max_silence; });
}

void Loans::take_back_if(bool has_lost_worker,
                         const std::function<bool(const std::string&, Loan&)>& is_over) {
  std::vector<Loan> over;
  std::unique_lock lock(mutex_);
  for (auto next = loans_.begin(); next != loans_.end();) {
    const auto loan = next++;
    if (loan->second.job && is_over(loan->first, loan->second))
      over.push_back(std::move(loans_.extract(loan).mapped()));
  }
  lock.unlock();
  for (const Loan& loan : over) {
    if (has_lost_worker) {
      spdlog::warn("the worker {} fell silent while it judged {}", loan.worker_name,
                   loan.ticket.attempt);
    }
    if (!has_lost_worker || loan.lost_workers + 1 < max_lost_workers) {
      loan.queue->give_back(loan.ticket, has_lost_worker);
    } else {
      const std::string fault =
          fmt::format("{} workers were lost while they judged it", max_lost_workers);
      loan.queue->complete(loan.ticket, {Outcome::Status::fatal, fault, loan.worker_name});
    }
  }
}

}  // namespace parley::cluster
