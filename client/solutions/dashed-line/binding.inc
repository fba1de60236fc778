// Joins a solution that is compiled into Parley to its session: see client/adapter/binding.hpp.

void forward(int d) { parley::adapter::tell("forward", {d}); }
void back(int d) { parley::adapter::tell("back", {d}); }
void right(int degrees) { parley::adapter::tell("right", {degrees}); }
void left(int degrees) { parley::adapter::tell("left", {degrees}); }
void penUp() { parley::adapter::tell("penUp", {}); }
void penDown() { parley::adapter::tell("penDown", {}); }

std::optional<int> run_invocation(const parley::protocol::Invocation& invocation) {
  dashedLine(parley::adapter::integer(invocation, 0));
  return std::nullopt;
}
