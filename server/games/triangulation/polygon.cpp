#include "server/games/triangulation/polygon.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace parley::games::triangulation {

Chord::Chord(int x, int y)
    : a(static_cast<std::uint8_t>(std::min(x, y))), b(static_cast<std::uint8_t>(std::max(x, y))) {}

std::string to_text(Chord chord) { return fmt::format("({},{})", chord.a, chord.b); }

bool is_diagonal(int n, Chord chord) {
  const int span = chord.b - chord.a;
  return span >= 2 && span <= n - 2;
}

std::vector<Chord> all_diagonals(int n) {
  std::vector<Chord> diagonals;
  for (int a = 0; a < n; ++a) {
    for (int b = a; b < n; ++b) {
      if (is_diagonal(n, {a, b})) diagonals.emplace_back(a, b);
    }
  }
  return diagonals;
}

int count_diagonals(int n) { return n * (n - 3) / 2; }

int distance(int n, Chord diagonal) {
  // A walk takes at least one step, so it does not stop at vertex 0 itself.
  const int clockwise = diagonal.a == 0 ? diagonal.b : diagonal.a;
  return std::max(clockwise, n - diagonal.b);
}

bool is_drawn(const Triangulation& drawing, Chord chord) {
  // Unlike a search, this has no branch, so the compiler compares many chords at once.
  std::uint8_t count = 0;
  for (const Chord& drawn : drawing.diagonals)
    count += ((drawn.a ^ chord.a) | (drawn.b ^ chord.b)) == 0 ? 1 : 0;
  return count > 0;
}

std::vector<Chord> closest_diagonals(const Triangulation& drawing) {
  int least = drawing.n;
  for (const Chord diagonal : drawing.diagonals) {
    least = std::min(least, distance(drawing.n, diagonal));
  }
  std::vector<Chord> closest = drawing.diagonals;
  std::erase_if(closest, [&](Chord diagonal) { return distance(drawing.n, diagonal) > least; });
  std::ranges::sort(closest);
  return closest;
}

std::optional<std::string> broken_rule(const Triangulation& drawing) {
  const auto& [n, diagonals] = drawing;
  if (std::ssize(diagonals) != n - 3) {
    return fmt::format("must have n-3 = {} diagonals, not {}", n - 3, diagonals.size());
  }
  for (auto chord = diagonals.begin(); chord != diagonals.end(); ++chord) {
    if (!is_diagonal(n, *chord)) {
      return fmt::format("has {}, which is {}, not a diagonal", to_text(*chord),
                         chord->a == chord->b ? "a vertex" : "a side");
    }
    for (auto earlier = diagonals.begin(); earlier != chord; ++earlier) {
      if (*earlier == *chord) return fmt::format("has {} twice", to_text(*chord));
      if (cross(*earlier, *chord)) {
        return fmt::format("has {} and {}, which cross", to_text(*earlier), to_text(*chord));
      }
    }
  }
  return std::nullopt;
}

}  // namespace parley::games::triangulation
