#include "server/accounts/login.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/text.hpp"
#include "server/accounts/passwords.hpp"

namespace parley::accounts {
namespace {

constexpr std::size_t max_typed_bytes = 512;

Error wrong() { return {code::unauthorized, "the username or the password is wrong"}; }

}  // namespace

base::Duration Throttle::spend_try(const std::string& key, base::Time now) {
  const std::scoped_lock lock(mutex_);
  if (restored_at_.size() >= max_keys_ && !restored_at_.contains(key)) {
    restored_at_.erase(
        std::ranges::min_element(restored_at_, {}, [](const auto& entry) { return entry.second; }));
  }
  base::Time& restored_at = restored_at_.try_emplace(key, now).first->second;
  // The upper bound matters when the clock is set back.
  restored_at = std::clamp(restored_at, now, now + free_tries * interval);
  const base::Duration wait = restored_at - now - (free_tries - 1) * interval;
  if (wait > base::Duration::zero()) return wait;
  restored_at += interval;
  return base::Duration::zero();
}

void Throttle::forget(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  restored_at_.erase(key);
}

Expected<Login> log_in(store::Store& store, Throttle& throttle, const LoginRequest& request,
                       base::Time now) {
  if (request.username.size() > max_typed_bytes || request.password.size() > max_typed_bytes)
    return wrong();
  const auto stored_hash = [&](Database& database) {
    return store::password_hash_of(database, key_of(request.username));
  };
  const auto hash = store.read(stored_hash);
  // With the hash in the key, a new password starts with all its tries.
  const std::string key =
      fmt::format("{}\n{}\n{}", request.address, key_of(request.username), hash.value_or(""));
  if (const auto wait = throttle.spend_try(key, request.steady_time);
      wait > base::Duration::zero()) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(wait).count();
    return Error{code::limit, "too many wrong passwords for this username; try again in " +
                                  protocol::counted(seconds, "second", "seconds")};
  }
  if (!is_password_of(hash, request.password)) return wrong();
  throttle.forget(key);
  return store.write_for([&](Database& database) -> Expected<Login> {
    if (stored_hash(database) != hash) return wrong();  // it was reset meanwhile
    const Account account = find_account(database, request.username).value();
    if (const auto active = check_active(account); !active) return active.error();
    return Login{account, issue_token(database, account, now)};
  });
}

}  // namespace parley::accounts
