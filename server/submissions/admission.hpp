// Which uploads are taken, and as what attempt: Uploads::accept(), and what runs share with it.
#pragma once

#include <optional>
#include <string>

#include "server/contest/contest.hpp"
#include "server/submissions/judges.hpp"
#include "server/submissions/upload_files.hpp"

namespace parley::submissions {

// Names the source as `language` wants. Fails unless the rules allow it and the judges can run it.
protocol::Expected<> prepare_source(const Judges& judges, const contest::Definition& rules,
                                    const std::optional<std::string>& language, UploadFiles& given);

}  // namespace parley::submissions
