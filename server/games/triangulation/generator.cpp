#include "server/games/triangulation/generator.hpp"

#include <algorithm>
#include <array>

namespace parley::games::triangulation {
namespace {

enum class Shape : std::uint8_t {
  scattered,    // random triangles
  fan_at_zero,  // for an odd n, its two middle diagonals tie
  fan,          // at any other vertex
  zigzag,
  halved,    // has (0,n/2), or the nearest thing to it for an odd n
  near,      // the answer is (1,n-1)
  far,       // both ends of the answer are far from vertex 0
  lopsided,  // one end is far and the other near
  tie,       // two closest diagonals share their far end
};
constexpr int shape_count = static_cast<int>(Shape::tie) + 1;

class Sketch {
 public:
  Sketch(int n, base::Random& random) : n_(n), random_(random) {}

  Triangulation draw(Shape shape) && {
    add_shape(shape);
    // Mirrored, so that no order of asking is luckier than its opposite.
    if (random_.between(0, 1) == 1) {
      for (Chord& chord : diagonals_) chord = {(n_ - chord.a) % n_, (n_ - chord.b) % n_};
    }
    std::ranges::sort(diagonals_);
    return {n_, {diagonals_.begin(), std::unique(diagonals_.begin(), diagonals_.end())}};
  }

 private:
  void add_shape(Shape shape) {
    const int last_before_middle = (n_ - 1) / 2;
    const auto far_steps = [&] {
      return random_.between(last_before_middle - last_before_middle / 3, last_before_middle);
    };
    switch (shape) {
      case Shape::scattered:
        return scatter(0, n_ - 1);
      case Shape::fan_at_zero:
        return fan(0);
      case Shape::fan:
        return fan(random_.between(1, n_ - 1));
      case Shape::zigzag:
        return zigzag(random_.between(0, n_ - 1));
      case Shape::halved:
        return scatter_between({0, n_ / 2, n_});
      case Shape::near:
        return scatter_between({0, 1, n_ - 1, n_});
      case Shape::far:
        return scatter_between({0, far_steps(), n_ - far_steps(), n_});
      case Shape::lopsided:
        return scatter_between({0, far_steps(), n_ - random_.between(1, 2), n_});
      case Shape::tie: {
        const int a = far_steps();
        const int b = n_ - random_.between(1, a - 1);
        add(a, b);
        return scatter_between({0, a, b - 1, b, n_});
      }
    }
  }

  // Vertices count on past n-1, so that n is vertex 0 again.
  void add(int a, int b) {
    const Chord chord(a % n_, b % n_);
    if (is_diagonal(n_, chord)) diagonals_.push_back(chord);
  }

  // The chord (a,b), and random triangles in the piece a..b that it cuts off.
  void scatter(int a, int b) {
    add(a, b);
    if (b - a < 2) return;
    const int apex = random_.between(a + 1, b - 1);
    scatter(a, apex);
    scatter(apex, b);
  }

  void scatter_between(const std::vector<int>& corners) {
    for (std::size_t i = 1; i < corners.size(); ++i) scatter(corners[i - 1], corners[i]);
  }

  void fan(int centre) {
    for (int vertex = 0; vertex < n_; ++vertex) add(centre, vertex);
  }

  void zigzag(int ear) {
    for (int span = 2; span <= n_ - 2; ++span) add(n_ + ear - span / 2, ear + (span + 1) / 2);
  }

  int n_;
  base::Random& random_;
  std::vector<Chord> diagonals_;
};

struct Recipe {
  int n;
  Shape shape;
};

// Small cases come first, so that the first failure is one that a person can draw.
constexpr std::array<Recipe, 20> half_suite{{
    {5, Shape::fan_at_zero}, {5, Shape::fan},          {6, Shape::halved},   {7, Shape::tie},
    {8, Shape::zigzag},      {9, Shape::near},         {12, Shape::far},     {17, Shape::lopsided},
    {24, Shape::scattered},  {37, Shape::zigzag},      {50, Shape::tie},     {63, Shape::far},
    {80, Shape::fan},        {99, Shape::fan_at_zero}, {99, Shape::far},     {100, Shape::near},
    {100, Shape::zigzag},    {100, Shape::lopsided},   {100, Shape::halved}, {100, Shape::far},
}};

}  // namespace

Triangulation draw_case(int n, base::Random& random) {
  const auto shape = static_cast<Shape>(random.between(0, shape_count - 1));
  return Sketch(n, random).draw(shape);
}

std::vector<Triangulation> draw_half_suite(base::Random& random) {
  std::vector<Triangulation> cases;
  cases.reserve(half_suite.size());
  for (const auto& [n, shape] : half_suite) cases.push_back(Sketch(n, random).draw(shape));
  return cases;
}

}  // namespace parley::games::triangulation
