// A contest, its standings and its attempts as JSON, each as one viewer may see it now.
#pragma once

#include "server/contest/disclosure.hpp"

namespace parley::contest {

struct View : Audience {
  const task::Catalog& catalog;
  const Contest& contest;
};

Json contest_json(const View& view);
// Either the archived ones, or the rest.
Json contests_json(const Audience& audience, const task::Catalog& catalog, bool archived = false);
Json standings_json(const View& view);

// The viewer's own score and attempts on each task.
Expected<Json> status_json(const View& view);

// A contestant gets their own, whatever the filter says, and the virtual ones too. An organiser
// gets only the real ones.
Expected<Json> attempts_json(const View& view, store::AttemptFilter filter);

}  // namespace parley::contest
