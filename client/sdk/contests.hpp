// A server's contests as the holder of its token may see them, in the JSON that docs/protocol.md
// describes. These functions block, and throw Failure.
#pragma once

#include <string>
#include <string_view>

#include "client/sdk/address.hpp"
#include "protocol/json.hpp"

namespace parley::sdk {

protocol::Json contests(const Server& server);
protocol::Json standings(const Server& server, std::string_view contest);
protocol::Json contest_status(const Server& server, std::string_view contest);

// Starts her own clock in homework, unless it runs already. Gives the contest.
protocol::Json begin_homework(const Server& server, std::string_view contest);
// The same, for a virtual sitting of a finished contest. It fails if one runs already.
protocol::Json begin_sitting(const Server& server, std::string_view contest);
// Ends it before its time. Gives the real contest.
protocol::Json finish_sitting(const Server& server, std::string_view contest);

// The first page of them, newest first.
protocol::Json recent_attempts(const Server& server, std::string_view contest);

// Announcements and questions, oldest first.
protocol::Json messages(const Server& server, std::string_view contest);

// Gives the question's id.
std::string ask(const Server& server, std::string_view contest, const std::string& text);

}  // namespace parley::sdk
