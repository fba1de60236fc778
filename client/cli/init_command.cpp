// The command init, which writes all that a task hands out into this folder.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "client/cli/kit.hpp"
#include "client/cli/output.hpp"
#include "client/cli/practice_notice.hpp"
#include "client/cli/record_view.hpp"
#include "client/cli/repeat_command.hpp"
#include "client/cli/task_flags.hpp"
#include "client/cli/user_files.hpp"
#include "protocol/table.hpp"

namespace parley::cli {
namespace {

// What has been written, for the answer.
struct Written {
  protocol::Json json;
  std::vector<protocol::Row> rows;

  bool add(const std::string& name, bool is_written, const std::string& what) {
    rows.push_back({name, is_written ? what : "exists, and was left as it is"});
    return is_written;
  }
};

// The name comes from a server, which has no say outside this folder.
bool stays_within(const std::filesystem::path& name) {
  return name.is_relative() && name.has_filename() && std::ranges::count(name, "..") == 0;
}

void write_kit(const Kit& kit, Written& written) {
  if (!create_users_file(kit.starter.name, kit.starter.text)) {
    fail("{} exists already and was left as it is; rename it, or start in another folder",
         kit.starter.name);
  }
  written.add(kit.starter.name, true, "your solution, to fill in");
  written.json["source"] = kit.starter.name;
  const auto write = [&](const std::vector<base::SourceFile>& files, const char* what) {
    for (const auto& [name, text] : files) {
      if (written.add(name, create_users_file(name, text), what))
        written.json["files"].push_back(name);
    }
  };
  write(kit.headers, "the task's own; do not submit it");
  write(kit.grader, "the public grader; do not submit it");
}

void write_statement(const ServerTarget& target, const sdk::Task& task, const std::string& stem,
                     Written& written) {
  if (written.add(stem + ".md", create_users_file(stem + ".md", task.statement), "the statement"))
    written.json["statement"] = stem + ".md";
  const protocol::Json statements = task.details.value("statements", protocol::Json::array());
  if (statements.empty() || !statements.front().value("has_pdf", false)) return;
  const WriteBlocks pdf = [&](const auto& take) {
    sdk::read_pdf(target.server(), task.manifest.id, statements.front().value("language", ""),
                  take);
  };
  if (written.add(stem + ".pdf", create_users_file(stem + ".pdf", pdf), "the statement"))
    written.json["files"].push_back(stem + ".pdf");
}

void write_attachments(const ServerTarget& target, const sdk::Task& task, const std::string& folder,
                       Written& written) {
  int count = 0;
  for (const std::string& name : names_in(task, "attachments")) {
    if (!stays_within(name)) continue;
    const std::filesystem::path path = std::filesystem::path(folder) / name;
    const WriteBlocks file = [&](const auto& take) {
      sdk::read_attachment(target.server(), task.manifest.id, name, take);
    };
    if (create_users_file(path, file)) {
      ++count;
      written.json["files"].push_back(path.string());
    } else {
      written.add(path.string(), false, "");
    }
  }
  if (count > 0)
    written.add(folder + '/', true, protocol::counted(count, "attachment", "attachments"));
}

}  // namespace

int init_task(const CommonFlags& common, const std::string& task,
              const std::optional<std::string>& language) {
  const auto named = language ? languages::language_named(*language) : nullptr;
  if (!named) fail("{}", named.error().message);
  const ServerTarget target(common);
  const sdk::Task found = target.task(task);
  if (found.is_statement_closed)
    fail("the statement of {} is closed until its contest starts, so nothing was written", task);
  const protocol::Json options = contest_options(common, target, task);
  const std::string stem = std::filesystem::path(found.manifest.id).filename().string();
  Written written{{{"task", found.manifest.id}}};
  const bool takes_source = found.details.value("takes_source", true);
  const std::vector<std::string> allowed = contest_languages(common, target, task);
  if (takes_source || language) write_kit(fetch_kit(target, found, *named, allowed), written);
  write_statement(target, found, stem, written);
  write_attachments(target, found, stem + "-files", written);

  std::string text = protocol::format_table(written.rows);
  if (language && !allowed.empty() && std::ranges::count(allowed, (*named)->id) == 0) {
    text += protocol::printable(fmt::format("Your contest takes only {}, so this is for practice.",
                                            fmt::join(allowed, ", "))) +
            '\n';
  }
  if (takes_source) {
    std::vector<std::string> words = {"play", task, written.json.at("source")};
    if (!options.empty()) words.insert(words.end(), {"--options", protocol::dump(options)});
    text += section(options.empty() ? "To play it" : "To play it with the contest's options",
                    command_line(common, words));
  }
  if (const auto outputs = names_in(found, "output_files"); !outputs.empty()) {
    text += section(fmt::format("To submit the outputs in this folder, such as {}",
                                protocol::printable(outputs.front())),
                    command_line(common, {"submit", task, "."}));
  }
  return print_answer(common, written.json, text);
}

}  // namespace parley::cli
