#include "protocol/text_messages.hpp"

#include <algorithm>
#include <bit>

namespace parley::protocol {

std::string take_text_piece(std::string& pending) {
  constexpr std::size_t max_piece_bytes = 8192;
  std::size_t size = std::min(pending.size(), max_piece_bytes);
  // The leading ones of a character's first byte count its bytes; a later byte has one.
  for (std::size_t back = 1; back <= std::min<std::size_t>(3, size); ++back) {
    const auto length =
        static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(pending[size - back])));
    if (length == 1) continue;
    if (length > back && length <= 4) size -= back;
    break;
  }
  std::string piece = pending.substr(0, size);
  pending.erase(0, size);
  return piece;
}

}  // namespace parley::protocol
