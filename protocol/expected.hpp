// Expected<T> is a value, or the reason why a user's input was refused. Exceptions are kept for
// faults of Parley or of the machine.
#pragma once

#include <string>
#include <utility>
#include <variant>

namespace parley::protocol {

// The codes are text, since a client may meet one that is newer than itself.
namespace code {
inline constexpr const char* bad_message = "bad_message";
inline constexpr const char* unsupported_protocol = "unsupported_protocol";
inline constexpr const char* unauthorized = "unauthorized";
inline constexpr const char* forbidden = "forbidden";
inline constexpr const char* conflict = "conflict";
inline constexpr const char* unknown_task = "unknown_task";
inline constexpr const char* bad_case = "bad_case";
inline constexpr const char* unknown_session = "unknown_session";
inline constexpr const char* unknown_suite = "unknown_suite";
inline constexpr const char* cannot_resume = "cannot_resume";
inline constexpr const char* limit = "limit";
inline constexpr const char* too_large = "too_large";
inline constexpr const char* bad_source = "bad_source";
inline constexpr const char* not_found = "not_found";
inline constexpr const char* bad_method = "bad_method";
inline constexpr const char* unavailable = "unavailable";
}  // namespace code

struct Error {
  std::string code;
  std::string message;
};

template <class T = std::monostate>
class [[nodiscard]] Expected {
 public:
  Expected() = default;
  Expected(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Expected(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() { return std::get<0>(state_); }
  const T& operator*() const { return std::get<0>(state_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const Error& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, Error> state_;
};

}  // namespace parley::protocol
