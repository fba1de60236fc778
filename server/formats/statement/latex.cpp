#include "server/formats/statement/latex.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <boost/algorithm/string/trim.hpp>
#include <chrono>
#include <filesystem>
#include <sstream>
#include <utility>

#include "protocol/text.hpp"
#include "server/base/files.hpp"
#include "server/sandbox/isolation.hpp"
#include "server/sandbox/run.hpp"

namespace parley::formats {
namespace {

constexpr const char* pandoc = "/usr/bin/pandoc";
constexpr int refusal_status = 2;  // as in pandoc/report.lua
constexpr std::chrono::seconds max_pandoc_time{10};
constexpr int max_pandoc_mib = 512;
constexpr std::size_t max_markdown_bytes = std::size_t{8} << 20U;

// clang-format off
const std::map<std::string_view, std::string_view> reader_files{
    {"figures.lua",
#include "server/formats/statement/pandoc/figures.lua.inc"
    },
    {"parsed.lua",
#include "server/formats/statement/pandoc/parsed.lua.inc"
    },
    {"printed.lua",
#include "server/formats/statement/pandoc/printed.lua.inc"
    },
    {"reader.lua",
#include "server/formats/statement/pandoc/reader.lua.inc"
    },
    {"report.lua",
#include "server/formats/statement/pandoc/report.lua.inc"
    }};
// clang-format on

std::string lua_string(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char c : text) {
    const bool is_plain = c >= ' ' && c != '"' && c != '\\';
    quoted += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03}", c);
  }
  return quoted + '"';
}

std::string lua_table(const std::map<std::string, std::string>& texts) {
  std::string table = "{";
  for (const auto& [name, text] : texts)
    table += fmt::format("[{}] = {},\n", lua_string(name), lua_string(text));
  return table + '}';
}

// The module that the reader knows as `statement`.
std::string lua_statement(std::string_view source, const LatexSetting& setting) {
  std::map<std::string, std::string> pictures;
  for (const std::string& name : setting.pictures) pictures[name];
  return fmt::format(
      "return {{source = {}, time_limit = {}, constants = {}, files = {}, pictures = {}, drawn = "
      "{}}}",
      lua_string(source), lua_string(setting.time_limit), lua_table(setting.constants),
      lua_table(setting.files), lua_table(pictures), lua_table(setting.drawn));
}

// Gives its output, of which it stops reading past max_markdown_bytes.
std::pair<std::string, sandbox::Ending> run_pandoc(const std::string& statement) try {
  const base::TemporaryFolder folder;
  const std::filesystem::path reader = folder.path() / "reader";
  for (const auto& [name, text] : reader_files) base::write_file(reader / name, text);
  base::write_file(reader / "statement.lua", statement);
  const auto sandbox = sandbox::choose_isolation(folder.path(), {}, {}).sandbox;
  // -V0 stops the clock of Haskell's runtime, which needs a system call that sandboxes lack.
  sandbox::Run run(*sandbox,
                   {.command = {pandoc, "+RTS", "-V0", "-RTS", "--from=reader.lua", "--wrap=none",
                                "--to=commonmark+pipe_tables+strikeout+tex_math_dollars-raw_html"},
                    .folder = reader,
                    .builds = true,
                    .limits = {max_pandoc_time, max_pandoc_mib}});
  run.close_input();
  std::string output;
  for (auto more = run.receive(); more && output.size() <= max_markdown_bytes; more = run.receive())
    output += *more;
  return {std::move(output), run.finish()};
} catch (const std::runtime_error& failure) {
  throw LatexError(fmt::format(
      "LaTeX is converted in the sandbox, which cannot start ({}); `parley-server doctor` says "
      "how to mend that, or give the statement as Markdown or a PDF alone",
      protocol::printable(boost::trim_copy(std::string(failure.what())))));
}

}  // namespace

ConvertedLatex convert_latex(std::string_view source, const LatexSetting& setting) {
  if (access(pandoc, X_OK) != 0)
    throw LatexError(fmt::format("LaTeX needs {}; install Debian's package pandoc", pandoc));
  const auto [output, ending] = run_pandoc(lua_statement(source, setting));
  if (ending.breach || output.size() > max_markdown_bytes) {
    throw LatexError(fmt::format(
        "converting it may take {} s and {} MiB of memory, and give {} MiB; look for a macro that "
        "expands without end",
        max_pandoc_time.count(), max_pandoc_mib, max_markdown_bytes >> 20U));
  }

  ConvertedLatex converted;
  std::istringstream messages(ending.debug_output);
  for (std::string line; std::getline(messages, line);)
    converted.warnings.push_back(protocol::printable(protocol::shorten(line, 200)));
  if (ending.exit_status == refusal_status && !converted.warnings.empty())
    throw LatexError(converted.warnings.back());
  if (!ending.is_clean())
    throw LatexError("pandoc failed: " +
                     protocol::printable(protocol::shorten(ending.debug_output, 400)));

  std::istringstream page(output);
  for (std::string kind, value; std::getline(page, kind, '=') && kind != "text";) {
    if (kind == "figure") {
      std::string key;
      std::getline(page, key, '\0');
      Figure& figure = converted.figures[key];
      for (std::string* part : {&figure.pdf, &figure.page, &figure.definitions, &figure.tikz})
        std::getline(page, *part, '\0');
    }
    std::getline(page, value);
    if (kind == "title") converted.title = value;
    if (kind == "picture") converted.pictures.push_back(value);
  }
  std::getline(page, converted.markdown, '\0');
  boost::trim(converted.markdown);
  return converted;
}

}  // namespace parley::formats
