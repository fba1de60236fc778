// A problem with a contest, for one who filled in a form and never saw the file written from it.
#pragma once

#include <string>

namespace parley::contest {

struct KeyProblem {
  std::string key;  // such as "tasks.cards.attempts"; empty if it is of no key
  std::string message;
};

}  // namespace parley::contest
