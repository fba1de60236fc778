// Users' text and scores, made fit for a message, a log line or a terminal.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace parley::protocol {

// The number of code points in UTF-8 text.
std::size_t count_characters(std::string_view text);

// At most `max_characters` code points, and "..." if more were dropped.
std::string shorten(std::string_view text, std::size_t max_characters);

// Valid UTF-8 on one line that cannot steer a terminal: control characters are spelled as escapes.
std::string printable(std::string_view text);

// The same, but line breaks and tabs are kept.
std::string printable_lines(std::string_view text);

// Two decimals. Only full marks are ever shown as 100.00.
std::string format_score(double score);

// "1 query", "2 queries".
std::string counted(long long count, std::string_view one, std::string_view many);

}  // namespace parley::protocol
