#include "server/cluster/questions.hpp"

#include <utility>

#include "server/task/bytes.hpp"

namespace parley::task::bytes {

PARLEY_FIELDS(cluster::Question, verb, name, offset, bytes, held, is_hidden, status, worker,
              seal_key);
PARLEY_FIELDS(cluster::Answer, refusal, bytes, pool, dropped, builds_key);

}  // namespace parley::task::bytes

namespace parley::cluster {
namespace {

template <class T>
std::optional<T> message_from(std::string_view bytes) {
  auto message = task::bytes::read<T>(bytes);
  return message ? std::optional(std::move(*message)) : std::nullopt;
}

}  // namespace

std::string to_bytes(const Question& question) { return task::bytes::write(question); }

std::string to_bytes(const Answer& answer) { return task::bytes::write(answer); }

std::optional<Question> question_from(std::string_view bytes) {
  return message_from<Question>(bytes);
}

std::optional<Answer> answer_from(std::string_view bytes) { return message_from<Answer>(bytes); }

}  // namespace parley::cluster
