#include "server/cli/reading.hpp"

#include "server/cli/input.hpp"
#include "server/contest/clock_jumps.hpp"
#include "server/library/library.hpp"

namespace parley::cli {

void add_clock_file(CLI::App& command, std::string& clock_file) {
  command.add_option("--clock-file", clock_file, "As for serve")
      ->envname("PARLEY_CLOCK_FILE")
      ->type_name("FILE")
      ->check(CLI::ExistingFile);
}

void read_folder(const std::string& data, const std::string& clock_file, bool as_spectator,
                 const std::function<void(const contest::Audience&, const task::Catalog&)>& show) {
  const library::Library library(store::DataFolder::existing(data));
  store::Database database = library.folder().open();
  accounts::Viewer viewer;
  if (!as_spectator) viewer = accounts::Account{.username = actor, .is_organiser = true};
  database.snapshot([&] {
    show({database, viewer,
          contest::check_clock(database, contest::clocks_from(clock_file)).record.time},
         library.catalog());
  });
}

}  // namespace parley::cli
