// Draws the figures that a browser cannot show within a page, a PDF or TikZ, as PNG. The programs
// that do it run in a sandbox of their own, and only the pixels come out of it.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "protocol/expected.hpp"
#include "server/base/files.hpp"
#include "server/formats/statement/handout.hpp"
#include "server/sandbox/isolation.hpp"
#include "server/sandbox/run.hpp"

namespace parley::formats {

struct Figure {
  std::string pdf;  // the name of a file beside the statement; empty for TikZ
  std::string page = "1";
  std::string definitions;  // those of the statement, in LaTeX
  std::string tikz;
};

// One serves a package, whose figures have a limit of time together.
class FigureDrawer {
 public:
  // Gives the PNG, or why there is none, with what to install if that is the cause.
  protocol::Expected<std::string> draw(const Figure& figure, const NamedPaths& beside);

 private:
  // These throw if they fail. Each works in `folder`, on its figure.pdf.
  void typeset(const Figure& figure, const NamedPaths& beside, const std::filesystem::path& folder);
  std::string rasterise(const std::string& page, const std::filesystem::path& folder);
  sandbox::Ending run(const Words& command, const std::filesystem::path& folder);

  std::unique_ptr<base::TemporaryFolder> folder_;
  std::unique_ptr<sandbox::Isolation> sandbox_;
  std::chrono::steady_clock::duration time_spent_{};
  std::map<std::string, protocol::Expected<std::string>> done_;  // translations share figures
};

}  // namespace parley::formats
