#include "server/contest/warnings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "protocol/text.hpp"
#include "server/accounts/groups.hpp"
#include "server/base/spelling.hpp"
#include "server/contest/durations.hpp"
#include "server/contest/language_rules.hpp"
#include "server/contest/rejudge.hpp"
#include "server/store/contests.hpp"
#include "server/store/ranked.hpp"

namespace parley::contest {
namespace {

constexpr std::size_t max_named = 40;
constexpr std::size_t max_name_length = 64;

// By the key of the username, and by that of the name, which a coach may have listed instead.
using Spellings = std::multimap<std::string, const accounts::Account*>;

std::string nearest_to(std::string_view key, const Spellings& spellings) {
  const accounts::Account* nearest = nullptr;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (const auto& [spelling, account] : spellings) {
    const std::size_t cost = base::typing_cost(key, spelling);
    if (cost >= least) continue;
    least = cost;
    nearest = account;
  }
  if (nearest == nullptr) return "";
  return fmt::format("; the nearest is {} ({})", nearest->username, nearest->name);
}

std::vector<std::string> unknown_groups(Database& database, const Definition& definition) {
  if (definition.groups.empty()) return {};
  const accounts::Groups groups(store::all_accounts(database));
  std::vector<std::string> sentences;
  for (const std::string& listed : definition.groups) {
    if (const auto members = groups.members_of(listed); !members && sentences.size() < max_named)
      sentences.push_back(members.error().message);
  }
  return sentences;
}

std::vector<std::string> clock_warnings(Database& database, const Contest& contest) {
  const auto record = store::find_clock_record(database);
  if (!record) return {};
  std::vector<std::string> warnings;
  if (!record->jump.empty()) {
    warnings.push_back(record->jump + (contest.is_held ? "; the results stay sealed until an "
                                                         "organiser confirms the clock"
                                                       : ""));
  }
  const Duration ahead = record->system_ahead;
  if (ahead > Duration()) {
    warnings.push_back(fmt::format(
        "the system clock is {} ahead of the time that contests go by; if it is wrong, set it "
        "right before you confirm, since confirming moves that time forward",
        format_span(ahead)));
  } else if (ahead < Duration()) {
    warnings.push_back(fmt::format(
        "the system clock is {} behind the time that contests go by; they keep their time, unless "
        "an organiser rewinds it, which can undo a start, a freeze or an end",
        format_span(-ahead)));
  }
  return warnings;
}

}  // namespace

std::vector<std::string> unknown_contestants(Database& database, const Definition& definition) {
  std::vector<std::string> sentences = unknown_groups(database, definition);
  std::vector<std::string> unknown;
  for (const std::string& listed : definition.contestants) {
    const auto account = accounts::find_account(database, listed);
    if (!account) unknown.push_back(listed);
    if (account && account->state == store::AccountState::removed && !account->is_erased)
      sentences.push_back(fmt::format("contestants lists {}, who was removed", listed));
    if (account && account->is_organiser) {
      sentences.push_back(
          fmt::format("contestants lists {}, who is an organiser and cannot compete", listed));
    }
  }
  if (unknown.empty()) return sentences;

  const std::vector<accounts::Account> accounts = store::all_accounts(database);
  Spellings spellings;
  for (const accounts::Account& account : accounts) {
    if (account.is_organiser || account.state == store::AccountState::removed) continue;
    spellings.insert({{accounts::key_of(account.username), &account},
                      {accounts::key_of(account.name), &account}});
  }
  for (std::size_t i = 0; i < std::min(unknown.size(), max_named); ++i) {
    sentences.push_back(fmt::format("contestants lists \"{}\", which has no account{}",
                                    protocol::shorten(unknown[i], max_name_length),
                                    nearest_to(accounts::key_of(unknown[i]), spellings)));
  }
  if (unknown.size() > max_named)
    sentences.push_back(fmt::format("contestants lists {} more", unknown.size() - max_named));
  return sentences;
}

std::string with_warnings(std::string sentence, Database& database, const Definition& definition) {
  for (const std::string& warning : unknown_contestants(database, definition))
    sentence += "; " + warning;
  for (const std::string& warning : missing_languages(definition)) sentence += "; " + warning;
  return sentence;
}

std::vector<std::string> warnings_of(Database& database, const Contest& contest, Time now) {
  std::vector<std::string> warnings = clock_warnings(database, contest);
  if (contest.is_sealed(now)) {
    for (std::string& warning : unknown_contestants(database, contest.definition))
      warnings.push_back(std::move(warning));
    for (std::string& warning : missing_languages(contest.definition))
      warnings.push_back(std::move(warning));
  }
  if (const int count = store::count_failed_rejudgings(database, contest.definition.id)) {
    warnings.push_back(fmt::format(
        "the rejudging of {} failed, so the last good result stands; the log of acts names each",
        protocol::counted(count, "upload", "uploads")));
  }
  for (std::string& warning : rejudge_warnings(database, contest))
    warnings.push_back(std::move(warning));
  return warnings;
}

}  // namespace parley::contest
