// An account's history: her uploads, played suites and single games, each as the audience may see
// it.
#pragma once

#include <optional>
#include <string>

#include "server/contest/disclosure.hpp"

namespace parley::contest {

struct HistoryRequest {
  std::optional<std::string> user;  // only an organiser may name another
  std::optional<std::string> task;
  std::optional<std::string> before;  // the `next` of the page before
};

// One page, as the schema's `history`.
Expected<Json> history_json(const Audience& audience, const task::Catalog& catalog,
                            const HistoryRequest& request);

}  // namespace parley::contest
