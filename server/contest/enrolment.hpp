// What an organiser can do to accounts, by command or through the API. Giving passwords has three
// steps: decide who gets one, make the slips, which is slow and needs no database, and store them
// in a short transaction. Whatever is stored is logged, and what is refused changes nothing.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/contest/class_import.hpp"
#include "server/contest/people.hpp"

namespace parley::contest {

// Those of a group who get new passwords together. An organiser among them keeps hers.
Expected<std::vector<accounts::Account>> plan_group_reset(Database& database,
                                                          const std::string& group);

// What a person is handed.
struct Slip {
  accounts::Account account;
  std::string password;
  std::string password_hash;
};

using Slips = std::vector<Slip>;

// Their accounts are labelled.
Slips make_slips(const std::vector<accounts::Account>& accounts);

// These run in a transaction, and give the sentence that they logged.
using StoreSlips = std::function<Sentence(const Deed&, const Slips&)>;
Sentence store_accounts(const Deed& deed, const Slips& slips);
// The same, and puts the import's existing accounts in their new groups.
StoreSlips store_import(const Import& import);
// Also ends the accounts' logins.
Sentence store_passwords(const Deed& deed, const Slips& slips);
Sentence end_logins(const Deed& deed, const std::string& username);

}  // namespace parley::contest
