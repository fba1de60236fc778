// Joins a solution that is compiled into Parley to its session: see client/adapter/binding.hpp.

int query(int x, int y) { return parley::adapter::ask("query", {x, y}); }

std::optional<int> run_invocation(const parley::protocol::Invocation& invocation) {
  return solve(parley::adapter::integer(invocation, 0));
}
