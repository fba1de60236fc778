#include "server/store/draft_keys.hpp"

#include "server/store/sql.hpp"

namespace parley::store {

std::string draft_key_of(Database& database, const Account& account) {
  auto key = database.query("SELECT key FROM draft_keys WHERE account = ?", account.number)
                 .first(&Rows::text);
  if (!key) throw StoreError("an account has no key for its drafts");
  return *key;
}

}  // namespace parley::store
