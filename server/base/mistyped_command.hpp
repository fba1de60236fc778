// What both programs say of a command that they do not have. It is all in the header, since only
// the files that declare a command line should pay for compiling CLI11.
#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/table.hpp"
#include "protocol/text.hpp"
#include "server/base/spelling.hpp"

namespace parley::base {

// Whole command lines, by how far each is from what was typed.
using NearCommands = std::map<std::size_t, std::vector<std::string>>;

// Deeper ones count too, as `import` may mean `users import`, but they lose a tie.
inline void find_near_commands(const CLI::App& group, const std::string& line,
                               const std::string& typed, std::size_t depth, NearCommands& found) {
  for (const CLI::App* command : group.get_subcommands({})) {
    const std::string longer = line + ' ' + command->get_name();
    found[(2 * typing_cost(typed, command->get_name())) + depth].push_back(longer);
    find_near_commands(*command, longer, typed, depth + 1, found);
  }
}

// If one of `words`, which follow the program's name, stands where a command belongs and is none:
// whole lines with the nearest command, and all that could stand there.
inline std::optional<std::string> mistyped_command(const CLI::App& app, std::span<char*> words) {
  const CLI::App* group = &app;
  std::string line = app.get_name();
  for (const std::string word : words) {
    const auto commands = group->get_subcommands({});
    if (commands.empty() || word.starts_with('-')) break;
    const auto named = std::ranges::find_if(
        commands, [&](const CLI::App* command) { return command->check_name(word); });
    if (named != commands.end()) {
      group = *named;
      line += ' ' + word;
      continue;
    }
    NearCommands near;
    find_near_commands(*group, line, CLI::detail::to_lower(word), 0, near);
    std::vector<protocol::Row> rows;
    rows.reserve(commands.size());
    for (const CLI::App* command : commands)
      rows.push_back({"  " + command->get_name(), command->get_description()});
    return fmt::format(
        "{}: there is no command \"{}\"; the nearest is `{}`\nThe commands of `{}`:\n{}",
        app.get_name(), protocol::printable(protocol::shorten(word, 64)),
        fmt::join(near.begin()->second, "` or `"), line, protocol::format_table(rows));
  }
  return std::nullopt;
}

}  // namespace parley::base
