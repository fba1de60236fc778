#include "server/formats/statement/figures.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/trim.hpp>
#include <boost/endian/conversion.hpp>
#include <stdexcept>

#include "protocol/text.hpp"

namespace parley::formats {
namespace {

namespace fs = std::filesystem;

constexpr const char* pdftoppm = "/usr/bin/pdftoppm";
constexpr const char* pdflatex = "/usr/bin/pdflatex";
constexpr const char* tikz_style =
    "/usr/share/texlive/texmf-dist/tex/latex/pgf/frontendlayer/tikz.sty";

// What Debian makes when TeX is installed. A sandbox does not show /var.
constexpr std::array made_for_tex = {"/var/lib/texmf/web2c/pdftex/pdflatex.fmt",
                                     "/var/lib/texmf/fonts/map/pdftex/updmap/pdftex.map"};

constexpr sandbox::RunLimits drawing_limits{std::chrono::seconds(20), 1024};
constexpr std::chrono::seconds max_drawing_time{120};
constexpr std::uintmax_t max_figure_bytes = std::uintmax_t{64} << 20U;
constexpr std::uint32_t max_figure_pixels = 1600;  // on its longer side

// The libraries are those that the usual classes for statements load, and a few that pictures take
// for granted. Three symbols would need fonts that the smallest TeX lacks. A definition that fails
// is passed over, as most are not for the picture. An error in the picture stops TeX, so that no
// wrong one is shown, but for a key with no value, which its author's TeX has ignored too.
constexpr const char* tex_start = R"(\nonstopmode\documentclass[11pt]{article}
\usepackage[dvipsnames,svgnames]{xcolor}\usepackage{amsmath,amssymb,graphicx,ifthen,tikz}
\usetikzlibrary{arrows,arrows.meta,backgrounds,calc,patterns,positioning,scopes,shapes}
\def\textbullet{\ensuremath\bullet}\def\textdegree{\ensuremath{^\circ}}\def\textdollar{\char36 }
\pgfkeys{/errors/value required/.code 2 args={}}
\pgfmathsetseed{1}\textwidth=16cm\makeatletter
\long\def\@ifdefinable#1#2{#2}\let\renewcommand\newcommand
\makeatother
)";
constexpr const char* tex_middle = R"(
\begin{document}\errorstopmode\setbox0\hbox{\ignorespaces
)";
constexpr const char* tex_end = R"(%
}\pdfpagewidth=\dimexpr\wd0+4pt\pdfpageheight=\dimexpr\ht0+\dp0+4pt\relax
\pdfhorigin=2pt\pdfvorigin=2pt\pdfprimitive\shipout\box0\end{document}
)";

void require_installed(const Figure& figure) {
  const bool has_poppler = access(pdftoppm, X_OK) == 0;
  if (figure.pdf.empty() &&
      (!has_poppler || access(pdflatex, X_OK) != 0 || access(tikz_style, R_OK) != 0))
    throw std::runtime_error("install Debian's packages texlive-pictures and poppler-utils");
  if (!has_poppler) throw std::runtime_error("install Debian's package poppler-utils");
}

void copy_figure_file(const fs::path& from, const fs::path& to) {
  if (fs::file_size(from) > max_figure_bytes)
    throw std::runtime_error(fmt::format("a file may have {} MiB", max_figure_bytes >> 20U));
  fs::create_directories(to.parent_path());
  fs::copy_file(from, to);
  fs::permissions(to, fs::perms::owner_read | fs::perms::owner_write);
}

// Never through a link, which could lead to any of this machine's files.
std::string made_file(const fs::path& file) {
  if (!fs::is_regular_file(fs::symlink_status(file))) return "";
  return base::read_file(file, max_figure_bytes).value_or("");
}

// By the header of a PNG; 0 if it has none.
std::uint32_t longer_side_of(const std::string& png) {
  if (png.size() < 24) return 0;
  const auto* bytes = reinterpret_cast<const unsigned char*>(png.data());
  return std::max(boost::endian::load_big_u32(bytes + 16), boost::endian::load_big_u32(bytes + 20));
}

std::string failure_of(const sandbox::Ending& ending, const std::string& said) {
  if (ending.breach) {
    return fmt::format("drawing it may take {} s and {} MiB of memory",
                       drawing_limits.cpu_time.count() / 1000, drawing_limits.memory_mib);
  }
  return protocol::printable(protocol::shorten(boost::trim_copy(said), 200));
}

}  // namespace

protocol::Expected<std::string> FigureDrawer::draw(const Figure& figure, const NamedPaths& beside) {
  const fs::path pdf = figure.pdf.empty() ? fs::path() : beside.at(figure.pdf);
  // TikZ may read the files beside it, which can differ by language.
  const std::string key =
      fmt::format("{}\n{}\n{}\n{}",
                  pdf.empty() && !beside.empty() ? beside.begin()->second.string() : pdf.string(),
                  figure.page, figure.definitions, figure.tikz);
  if (done_.contains(key)) return done_.at(key);
  try {
    require_installed(figure);
    const base::TemporaryFolder work;
    if (pdf.empty()) {
      typeset(figure, beside, work.path());
    } else {
      copy_figure_file(pdf, work.path() / "figure.pdf");
    }
    return done_.emplace(key, rasterise(figure.page, work.path())).first->second;
  } catch (const std::runtime_error& failure) {
    const protocol::Error error{protocol::code::bad_case, failure.what()};
    return done_.emplace(key, error).first->second;
  }
}

void FigureDrawer::typeset(const Figure& figure, const NamedPaths& beside, const fs::path& folder) {
  for (const auto& [name, file] : beside) {
    const std::string stem = fs::path(name).stem();
    if (figure.tikz.find(stem) != std::string::npos ||
        figure.definitions.find(stem) != std::string::npos)
      copy_figure_file(file, folder / name);
  }
  for (const fs::path file : made_for_tex) {
    fs::copy_file(file, folder / file.filename(), fs::copy_options::overwrite_existing);
  }
  base::write_file(folder / "parley.tex",
                   tex_start + figure.definitions + tex_middle + figure.tikz + tex_end);
  // Without !!, it looks into the folders, as their lists are in /var too.
  const sandbox::Ending ending =
      run({"/usr/bin/env", "TEXMF={/usr/share/texmf,/usr/share/texlive/texmf-dist}", "MKTEXPK=0",
           "MKTEXTFM=0", "max_print_line=1000", pdflatex, "-no-shell-escape", "parley.tex"},
          folder);
  // Its status is also that of the definitions.
  if (!ending.breach && !made_file(folder / "parley.pdf").empty())
    return fs::rename(folder / "parley.pdf", folder / "figure.pdf");
  std::string log = made_file(folder / "parley.log");
  log.resize(std::min(log.size(), log.rfind("\n! Emergency stop")));
  const std::size_t error = log.rfind("\n! ");
  throw std::runtime_error(failure_of(
      ending, "TeX says: " + (error == std::string::npos
                                  ? ending.debug_output
                                  : log.substr(error + 3, log.find('\n', error + 1) - error - 3))));
}

std::string FigureDrawer::rasterise(const std::string& page, const fs::path& folder) {
  const auto draw_at = [&](const char* option, std::uint32_t value) {
    // The last two keep a huge page from taking all memory.
    const std::string most = std::to_string(max_figure_pixels + 1);
    const sandbox::Ending ending =
        run({pdftoppm, "-png", "-singlefile", "-cropbox", "-f", page, option, std::to_string(value),
             "-W", most, "-H", most, "figure.pdf", "drawn"},
            folder);
    std::string png = ending.is_clean() ? made_file(folder / "drawn.png") : "";
    if (longer_side_of(png) == 0) throw std::runtime_error(failure_of(ending, ending.debug_output));
    return png;
  };
  std::string png = draw_at("-r", 144);
  return longer_side_of(png) > max_figure_pixels ? draw_at("-scale-to", max_figure_pixels) : png;
}

sandbox::Ending FigureDrawer::run(const Words& command, const fs::path& folder) {
  if (time_spent_ > max_drawing_time) {
    throw std::runtime_error(
        fmt::format("a package's figures may take {} s together", max_drawing_time.count()));
  }
  if (!sandbox_) {
    folder_ = std::make_unique<base::TemporaryFolder>();
    sandbox_ =
        sandbox::choose_isolation(folder_->path(), {}, {{.etc_prefixes = {"fonts", "texmf"}}})
            .sandbox;
  }
  const auto start = std::chrono::steady_clock::now();
  sandbox::Ending ending = sandbox::run_to_end(
      *sandbox_, {.command = command, .folder = folder, .builds = true, .limits = drawing_limits});
  time_spent_ += std::chrono::steady_clock::now() - start;
  return ending;
}

}  // namespace parley::formats
