#include <fmt/core.h>

#include <algorithm>

#include "client/cli/common.hpp"
#include "client/sdk/tasks.hpp"
#include "protocol/text.hpp"

namespace parley::cli {

int list_tasks(const CommonFlags& common) {
  using protocol::printable;
  const auto tasks = sdk::tasks(server_of(common));
  if (common.json) {
    fmt::print("{}\n", protocol::dump({{"tasks", tasks}}));
    return exit_success;
  }
  std::size_t id_width = 0;
  for (const protocol::Manifest& task : tasks) id_width = std::max(id_width, task.id.size());
  for (const protocol::Manifest& task : tasks) {
    fmt::print("{:<{}}  {}\n", printable(task.id), id_width, printable(task.title));
    for (const protocol::Role& role : task.roles) {
      fmt::print("{:<{}}    {}\n", "", id_width, printable(signature(role.entry)));
    }
  }
  return exit_success;
}

}  // namespace parley::cli
