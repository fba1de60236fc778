// A contestant who leaves out --contest while her contest runs has probably forgotten it.
#pragma once

#include "client/cli/commands.hpp"

namespace parley::cli {

// At a terminal, and without --json: if a running contest of hers takes uploads to the task, asks
// whether this one should count. If it should, `common` gets that contest and its server, which is
// the latest login's where none is named. There is no default answer, since either may cost her.
void ask_for_forgotten_contest(CommonFlags& common, const PlayFlags& flags);

}  // namespace parley::cli
