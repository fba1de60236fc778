// Nearly every message of a client is a call, and building a JSON value of it would take more than
// all the rest of answering. This reads a plain call directly.
#pragma once

#include <optional>
#include <string_view>

#include "protocol/client_messages.hpp"

namespace parley::protocol {

// A call is plain if it is legal, has its four fields once each and no other, has only letters,
// digits and underscores in its texts, and has only integers as arguments. Empty for anything else.
std::optional<Call> read_plain_call(std::string_view text);

}  // namespace parley::protocol
