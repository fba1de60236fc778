#include "server/cli/contest_commands.hpp"

#include <unistd.h>

#include <iostream>
#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>

#include "protocol/json.hpp"
#include "protocol/text.hpp"
#include "server/api/similar.hpp"
#include "server/cli/contest_files.hpp"
#include "server/cli/contest_output.hpp"
#include "server/cli/input.hpp"
#include "server/cli/reading.hpp"
#include "server/cli/rejudging.hpp"
#include "server/cli/saving.hpp"
#include "server/cli/similar_output.hpp"
#include "server/contest/acts.hpp"
#include "server/contest/clock_jumps.hpp"
#include "server/contest/contest_keys.hpp"
#include "server/contest/copies.hpp"
#include "server/contest/durations.hpp"
#include "server/contest/event_feed.hpp"
#include "server/contest/rejudge.hpp"
#include "server/contest/retiring.hpp"
#include "server/library/library.hpp"

namespace parley::cli {
namespace {

using protocol::Json;
using store::Database;
using store::DataFolder;

// The commands, and what was typed for the one that runs.
class Commands {
 public:
  Commands(const std::string& data, std::function<void(CLI::App&)> with_data)
      : data_(data), with_data_(std::move(with_data)) {}

  void add_creating(CLI::App& group) {
    CLI::App& create = add(group, "create", "Add the contest of a file", [this] {
      const auto definition =
          read_contest_file(path_, data_, std::bind_front(&Commands::rehearse_creating, this));
      change(DataFolder::create(data_), [&](Database& database, base::Time now) {
        return create_contest(database, definition, replaces_, actor, now);
      });
    });
    create.add_option("FILE", path_, "A contest file, or - for standard input")->required();
    create.add_flag("--replace", replaces_,
                    "Change the contest with its id, and keep its attempts");
  }

  void add_changes(CLI::App& group) {
    with_id(add(group, "file", "Print its contest file, to change and give to `create --replace`",
                [this] {
                  read_contest([](const contest::View& view) {
                    std::cout << contest::file_text(keys_of(view.contest.definition, view.catalog));
                  });
                }));
    CLI::App& copy = with_id(add(group, "copy", "Make one like it, for next week or another group",
                                 [this] { change_with_tasks(contest::copy_contest); }));
    add_text(copy, "NEW-ID", "id", "That of the copy")->required();
    add_text(copy, "--title", "title", "In place of the old one");
    copy.add_option_function<std::vector<std::string>>(
            "--group", [this](const std::vector<std::string>& names) { act_["groups"] = names; },
            "For this group instead, at the same time unless that is past; may be repeated")
        ->allow_extra_args(false);
    add_text(copy, "--start", "start", "Such as \"2027-04-02 15:00\"");
    add_text(copy, "--time-zone", "time_zone", "That of --start, or of a contest that names none");
    add_act(group, "archive", "Take it off the lists; its results stay");
    add_act(group, "unarchive", "List it again");
    with_id(add(group, "delete", "Delete one that has no attempts",
                [this] { change_with_tasks(contest::delete_contest); }))
        .add_flag_callback(
            "--open-tasks", [this] { act_["open_tasks"] = true; },
            "Even if students can then see tasks that it keeps closed");
  }

  void add_clock_acts(CLI::App& group) {
    add_act(group, "start", "Start it now");
    add_act(group, "end", "End it now, except for those with time of their own");
    CLI::App& extend = add_act(group, "extend", "Give more time, or move the closing of homework");
    add_minutes(extend, "DURATION", "minutes", "Such as 15min or 1h30m")->required();
    add_text(extend, "--user", "user", "For this contestant alone");
    extend.add_flag("--less", takes_time_off_, "Take the time off instead");
    CLI::App& window = add_act(group, "window", "Let one contestant take part at another time");
    add_text(window, "USER", "user", "A username")->required();
    add_minutes(window, "--in", "in_minutes", "From so much later, such as 2h, and not from now");
    add_act(group, "confirm_clock", "Accept a jump of the clock, so that results can be unsealed")
        .name("confirm-clock")
        ->add_flag_callback(
            "--rewind", [this] { act_["rewind"] = true; },
            "Also follow a system clock that went back, which can undo a freeze or an end");
  }

  void add_other_acts(CLI::App& group) {
    add_act(group, "freeze", "Keep later attempts out of the public standings");
    add_act(group, "hide", "Hide the standings");
    add_act(group, "reveal", "Show the standings, and end a freeze");
    add_text(add_act(group, "announce", "Tell everyone"), "TEXT", "text", "In quotes")->required();
    CLI::App& answer = add_act(group, "answer", "Answer a question");
    add_text(answer, "QUESTION", "question", "Its id, as `questions` lists it")->required();
    add_text(answer, "TEXT", "text", "In quotes")->required();
    answer.add_flag_callback(
        "--public", [this] { act_["public"] = true; }, "Show both to everyone");
  }

  void add_rejudging(CLI::App& group) {
    CLI::App& rejudge = with_id(
        add(group, "rejudge", "Judge uploads again; in a terminal, show who gains or loses and ask",
            [this] { run_rejudge(); }));
    rejudge
        .add_flag("--now", rejudges_at_once_, "Let each new result count at once, as in a script")
        ->excludes(rejudge.add_flag("--preview", only_previews_,
                                    "Show who would gain or lose, and apply nothing"));
    add_text(rejudge, "--task", "task", "Only this task's");
    add_text(rejudge, "--user", "user", "Only this contestant's");
    add_text(rejudge, "--attempt", "attempt", "Only the one with this id");
    with_id(add(group, "show-rejudge", "Show the preview of a rejudge", [this] {
      print_preview(read_preview(), as_json_);
    })).add_flag("--json", as_json_, "Print JSON");
    add_act(group, "apply_rejudge", "Let the previewed results count").name("apply-rejudge");
    add_act(group, "discard_rejudge", "Forget the previewed results").name("discard-rejudge");
  }

  void add_views(CLI::App& group) {
    const auto with_json = [this](CLI::App& command) -> CLI::App& {
      command.add_flag("--json", as_json_, "Print JSON");
      return command;
    };
    const auto add_view = [&](const char* name, const char* help, auto print) -> CLI::App& {
      const auto show = [this, print](const contest::View& view) { print(view, as_json_); };
      return with_id(with_json(add(group, name, help, [this, show] { read_contest(show); })));
    };
    with_json(add(group, "list", "List the contests", [this] {
      read([this](const auto& audience, const task::Catalog& catalog) {
        print_contests(audience, catalog, lists_archived_, as_json_);
      });
    })).add_flag("--archived", lists_archived_, "The archived ones instead");
    add_view("clocks", "List who has time of their own, and when it ends", print_clocks);
    add_view("questions", "List questions and announcements", print_questions);
    add_view("log", "List what organisers have done", print_acts);
    add_view("standings", "Show the standings, hidden cases included", print_standings)
        .add_flag("--public", as_spectator_, "Only what contestants may see");
    with_id(with_json(add(group, "similar", "List pairs of uploads that are suspiciously alike",
                          [this] { show_similar(); })));
    CLI::App& save = with_id(add(group, "export", "Save the standings, attempts and sources",
                                 [this] { save_exports(); }));
    save.add_option("NAME", export_name_, "Only this one, such as standings.csv");
    save.add_option("--to", path_, "Into this folder, and not to standard output")
        ->type_name("DIR");
    save.add_flag("--replace", replaces_, "Overwrite the folder's files of these names");
  }

  void add_backup(CLI::App& app) {
    CLI::App& backup = add(
        app, "backup", "Save the results and the tasks in one file, even while a server runs",
        [this] {
          save_backup(DataFolder::existing(data_), path_, base::clock_from(clock_file_)(), keep_);
        });
    backup.add_option("FILE-OR-FOLDER", path_, "A new file, or a folder to make one in")
        ->required();
    backup.add_option("--keep", keep_, "Then keep only the last N that --keep made in that folder")
        ->type_name("N")
        ->check(CLI::Range(1, 100'000).description(""));
  }

 private:
  // Also stores any jump of the clock.
  void change(const DataFolder& folder,
              const std::function<contest::Sentence(Database&, base::Time)>& act) const {
    Database database = folder.open();
    const std::string done = database.transaction([&] {
      return or_throw(act(
          database, contest::keep_time(database, contest::clocks_from(clock_file_)).record.time));
    });
    std::cout << protocol::printable(done) << '\n';
  }

  void change_with_tasks(contest::Sentence (*act)(const contest::View&, const Json&)) const {
    const library::Library library(DataFolder::existing(data_));
    const accounts::Viewer viewer = accounts::Account{.username = actor, .is_organiser = true};
    change(library.folder(), [&](Database& database, base::Time now) {
      return act({{database, viewer, now},
                  library.catalog(),
                  or_throw(contest::find_contest(database, id_))},
                 act_);
    });
  }

  // A contest that is refused must not have changed the tasks of another.
  void rehearse_creating(const contest::Definition& definition) const {
    Database database = DataFolder::create(data_).open();
    database.rehearsal([&] {
      const base::Time now =
          contest::check_clock(database, contest::clocks_from(clock_file_)).record.time;
      or_throw(create_contest(database, definition, replaces_, actor, now));
    });
  }

  void read(const std::function<void(const contest::Audience&, const task::Catalog&)>& show) const {
    read_folder(data_, clock_file_, as_spectator_, show);
  }

  void read_contest(const std::function<void(const contest::View&)>& show) const {
    read([&](const contest::Audience& audience, const task::Catalog& catalog) {
      show({audience, catalog, or_throw(contest::find_contest(audience.database, id_))});
    });
  }

  void perform(const Json& act) const {
    change(DataFolder::existing(data_), [&](Database& database, base::Time now) {
      return contest::perform(database, id_, actor, act, now);
    });
  }

  Json read_preview() const {
    Json preview;
    read_contest([&](const contest::View& view) { preview = or_throw(preview_json(view)); });
    return preview;
  }

  void run_rejudge() {
    const bool asks = !only_previews_ && !rejudges_at_once_ && can_ask();
    act_.update({{"action", "rejudge"}, {"preview", asks || only_previews_}});
    perform(act_);
    if (!asks && !only_previews_) return;
    const Json preview = await_preview([this] { return read_preview(); });
    print_preview(preview, false);
    if (preview.at("state") != "ready") throw std::runtime_error("nothing was applied");
    if (asks) return perform({{"action", agrees_to_apply() ? "apply_rejudge" : "discard_rejudge"}});
    std::cout << "To let it count: parley-server contest apply-rejudge " << id_ << '\n';
  }

  void show_similar() const {
    std::vector<api::ComparedUploads> batches;
    read_contest(
        [&](const contest::View& view) { batches = or_throw(api::uploads_to_compare(view)); });
    print_similar(or_throw(api::similar_json(batches)), id_, as_json_);
  }

  // With no name, every export. With no folder, to standard output.
  void save_exports() const {
    const std::string& name = export_name_;
    if (path_.empty() && (name.empty() || (name.ends_with(".zip") && isatty(STDOUT_FILENO) != 0)))
      throw std::runtime_error("say where to save the export, with --to FOLDER");
    std::vector<contest::Export> exports;
    read_contest([&](const contest::View& view) {
      for (const std::string& each : name.empty() ? contest::export_names() : std::vector{name})
        exports.push_back(or_throw(export_contest(view, each)));
      std::cerr << caveats(view);
      if (name == contest::event_feed_name && !is_feed_final(view)) {
        std::cerr << "The ICPC resolver takes this feed only with --test. Export it again once the "
                     "contest is over and every attempt is judged.\n";
      }
    });
    if (!path_.empty()) return save_in_folder(exports, path_, replaces_);
    std::cout << exports.front().bytes;
  }

  CLI::App& add(CLI::App& parent, const char* name, const char* help, std::function<void()> run) {
    CLI::App& command = *parent.add_subcommand(name, help)->callback(std::move(run));
    with_data_(command);
    add_clock_file(command, clock_file_);
    return command;
  }

  CLI::App& with_id(CLI::App& command) {
    command.add_option("ID", id_, "The contest")->required();
    return command;
  }

  CLI::App& add_act(CLI::App& group, const char* action, const char* help) {
    return with_id(add(group, action, help, [this, action] {
      act_["action"] = action;
      if (takes_time_off_) act_["minutes"] = -act_.at("minutes").get<int>();
      perform(act_);
    }));
  }

  CLI::Option* add_text(CLI::App& command, const char* flag, const char* field, const char* help) {
    return command.add_option_function<std::string>(
        flag, [this, field](const std::string& text) { act_[field] = text; }, help);
  }

  CLI::Option* add_minutes(CLI::App& command, const char* flag, const char* field,
                           const char* help) {
    const auto set = [this, field](const std::string& text) {
      act_[field] = or_throw(contest::parse_duration(text)).count();
    };
    return command.add_option_function<std::string>(flag, set, help);
  }

  const std::string& data_;
  std::function<void(CLI::App&)> with_data_;
  std::string id_;
  std::string clock_file_;
  Json act_ = Json::object();
  std::string path_;
  std::string export_name_;
  std::optional<std::size_t> keep_;
  bool as_json_ = false;
  bool as_spectator_ = false;
  bool replaces_ = false;
  bool lists_archived_ = false;
  bool takes_time_off_ = false;
  bool only_previews_ = false;
  bool rejudges_at_once_ = false;
};

}  // namespace

void add_contest_commands(CLI::App& app, const std::string& data,
                          const std::function<void(CLI::App&)>& with_data) {
  const auto commands = std::make_shared<Commands>(data, with_data);
  CLI::App& group = *app.add_subcommand("contest", "Run a contest, on a running server too");
  // The callback keeps the commands for as long as the app lives.
  group.require_subcommand(1)->callback([commands] {});
  commands->add_creating(group);
  commands->add_changes(group);
  commands->add_clock_acts(group);
  commands->add_other_acts(group);
  commands->add_rejudging(group);
  commands->add_views(group);
  commands->add_backup(app);
}

}  // namespace parley::cli
