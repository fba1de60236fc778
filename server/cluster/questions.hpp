// What a worker asks of the server, and what it is answered. A question may be asked again, with
// the same effect as once. A Parley of another version should still be able to read a report.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/submissions/job_queue.hpp"

namespace parley::cluster {

// A message of NATS holds 1 MB, so jobs, files and results go in pieces.
inline constexpr std::size_t piece_bytes = std::size_t{512} << 10U;
inline constexpr std::size_t max_result_mib = 1024;

struct Question {
  enum class Verb : std::uint8_t {
    report,
    leave,
    claim,   // a piece of the job that `name`, an offer, stands for; the first one picks that job
    task,    // a piece of the stored form of the version `name`
    file,    // a piece of the blob `name`
    result,  // takes a piece of the outcome of the job of the offer `name`
  };

  Verb verb = Verb::report;
  std::string name;
  std::size_t offset = 0;
  std::string bytes;                   // of a report or a result
  std::map<std::string, double> held;  // in a report: by offer, the share that is done
  bool is_hidden = false;              // the lane of a claim
  std::optional<submissions::Outcome::Status> status;  // with the last piece of a result
  std::string worker;
  std::string seal_key;
};

struct Answer {
  std::optional<std::string> refusal;
  std::string bytes;  // a piece, which is the last unless it is full; or a notice for the log
  // To a report:
  std::string pool;                  // empty if it gets no jobs
  std::vector<std::string> dropped;  // the offers whose jobs it is to end
  std::string builds_key;            // when it changes, the worker forgets all source
};

std::string to_bytes(const Question& question);
std::string to_bytes(const Answer& answer);
std::optional<Question> question_from(std::string_view bytes);
std::optional<Answer> answer_from(std::string_view bytes);

}  // namespace parley::cluster
