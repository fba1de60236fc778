// Plays the dashed-line suite through the client library: parley_example SERVER
#include <iostream>

#include "client/sdk/client.hpp"
#include "client/sdk/tasks.hpp"
#include "protocol/text.hpp"

namespace sdk = parley::sdk;

namespace {

// A move of 4 paints 5 pixels, since both of its ends are painted.
void draw(sdk::RemoteSession& judge) {
  while (const auto invocation = judge.next_invocation()) {
    int steps = std::get<int>(invocation->args.at(0)) - 1;
    for (; steps >= 10; steps -= 10) {
      judge.call("forward", {4});
      judge.call("penUp", {});
      judge.call("forward", {6});
      judge.call("penDown", {});
    }
    if (steps >= 0) judge.call("forward", {steps});
    judge.give_return(std::nullopt);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("usage: parley_example SERVER");
  const auto address = sdk::parse_address(argv[1]);
  if (!address) throw sdk::Failure(address.error());
  const sdk::Server server{*address};

  sdk::Client client(server, {.name = "example"});
  const auto task = sdk::task(server, "dashed-line").manifest;
  const auto report = client.play_suite(task, {.threads = 8}, draw);
  std::cout << "score " << parley::protocol::format_score(report.score) << '\n';
  return report.verdict == parley::protocol::Verdict::accepted ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << parley::protocol::printable(failure.what()) << '\n';
  return 2;
}
