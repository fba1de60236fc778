// Copied code, for the route and the command alike: which uploads of a contest are compared, and
// how their alike pairs are told. It changes nothing.
#pragma once

#include <string>
#include <vector>

#include "server/contest/views.hpp"

namespace parley::api {

// The ranked uploads to one task in languages that read alike.
struct ComparedUploads {
  std::string task;
  protocol::Json input;                               // for similarity::compare()
  protocol::Json attempts = protocol::Json::array();  // whose each is, and when it came
};

// It is all that similar_json() needs, so the snapshot can end first. For organisers only.
protocol::Expected<std::vector<ComparedUploads>> uploads_to_compare(const contest::View& view);

// The schema's `similar_uploads`. It takes seconds.
protocol::Expected<protocol::Json> similar_json(const std::vector<ComparedUploads>& batches);

}  // namespace parley::api
