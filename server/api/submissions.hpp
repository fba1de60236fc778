// The body of an upload, which is that of a run too.
#pragma once

#include <cstddef>

#include "server/api/api.hpp"

namespace parley::api {

inline constexpr std::size_t max_submission_bytes = std::size_t{32} << 20U;

struct Submission {
  accounts::Identity author;
  submissions::UploadRequest upload;
};

Expected<Submission> read_submission(const Context& context, const net::Request& request);

}  // namespace parley::api
