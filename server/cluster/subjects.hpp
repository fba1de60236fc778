// The names under which the server and its workers meet in NATS. A worker needs no subject but
// those in worker_publishes and worker_subscribes.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace parley::cluster::subjects {

// A work-queue stream, with a subject and a durable pull consumer for each lane of each pool.
inline constexpr std::string_view stream = "PARLEY";
inline constexpr std::string_view jobs = "parley.jobs.";                       // + consumer
inline constexpr std::string_view pull = "$JS.API.CONSUMER.MSG.NEXT.PARLEY.";  // + consumer
// What a worker asks of the server, as questions.hpp says. Reports must not wait behind the rest.
inline constexpr std::string_view ask_report = "parley.ask.report";
inline constexpr std::string_view ask_work = "parley.ask.work";
inline constexpr std::string_view worker_inbox = "_WORKER";

inline constexpr std::array<std::string_view, 3> worker_publishes{
    "parley.ask.*", "$JS.API.CONSUMER.MSG.NEXT.PARLEY.*", "$JS.ACK.PARLEY.>"};
inline constexpr std::array<std::string_view, 1> worker_subscribes{"_WORKER.>"};

// Hidden cases have a lane of their own, so that slow ones delay no feedback.
inline std::string consumer_of(const std::string& pool, bool is_hidden) {
  return pool + (is_hidden ? "-hidden" : "-visible");
}

}  // namespace parley::cluster::subjects
