#include "server/formats/statement/markdown_comments.hpp"

#include <md4c.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <string_view>
#include <vector>

namespace parley::formats::markdown {
namespace {

using std::size_t;
using std::string_view;

// After so many, nothing is taken for code any more.
constexpr int max_parses = 200;

// Which bytes of a text are in code spans and code blocks.
class CodeMap {
 public:
  explicit CodeMap(string_view text) : text_(text), is_code_(text.size()) {
    // What is indented under a footnote or a tag goes on with it, as it would under a list's item.
    for (size_t at = 0; at + 1 < text.size(); ++at) {
      const bool is_tag =
          text[at] == '<' && std::isalpha(static_cast<unsigned char>(text[at + 1])) != 0;
      if ((at == 0 || text[at - 1] == '\n') && (is_tag || text.substr(at, 2) == "[^"))
        text_.replace(at, 2, "- ");
    }
    const auto on_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
    const auto on_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    const MD_PARSER parser{0, MD_FLAG_TABLES, on_block, on_block, on_span, on_span, on_text};
    md_parse(text_.data(), static_cast<MD_SIZE>(text.size()), &parser, this);
  }

  bool has(size_t at) const { return at < is_code_.size() && is_code_[at]; }

 private:
  static int on_text(MD_TEXTTYPE type, const char* part, MD_SIZE size, void* self) {
    CodeMap& map = *static_cast<CodeMap*>(self);
    // Line ends and indentation come from elsewhere.
    const char* const start = map.text_.data();
    const std::less<> is_before;
    if (type == MD_TEXT_CODE && !is_before(part, start) &&
        is_before(part, start + map.text_.size()))
      std::fill_n(map.is_code_.begin() + (part - start), size, true);
    return 0;
  }

  std::string text_;
  std::vector<bool> is_code_;
};

// The marks of quotations and lists aside.
bool starts_line(string_view text, size_t at) {
  const size_t last = text.substr(0, at).find_last_not_of(" \t>-+*.)0123456789");
  return last == string_view::npos || text[last] == '\n';
}

// Of a link's definition that leads nowhere, and so only holds words. 0 if `rest` starts with none.
size_t length_of_idle_link(string_view rest) {
  const size_t close = rest.find_first_of("[]", 1);
  if (rest.starts_with("[^") || close == string_view::npos || rest.substr(close, 2) != "]:")
    return 0;
  const auto after_spaces = [&](size_t from) {
    return std::min(rest.find_first_not_of(" \t", from), rest.size());
  };
  const size_t address = after_spaces(close + 2);
  size_t end = std::min(rest.find_first_of(" \t\n(", address), rest.size());
  const string_view target = rest.substr(address, end - address);
  if (target != "#" && target != "<>") return 0;
  // Its title may start on the next line, and ends with the first closing mark that ends a line.
  size_t title = after_spaces(end);
  if (rest.substr(title, 1) == "\n") title = after_spaces(title + 1);
  const string_view opener = rest.substr(title, 1);
  if (opener == "(" || opener == "\"" || opener == "'") {
    // Stopping at the next definition keeps the time linear.
    const string_view own = rest.substr(0, rest.find("]:", title));
    for (size_t at = title + 1; at < own.size() && own.substr(at, 2) != "\n\n"; ++at) {
      if (rest[at] != (opener == "(" ? ')' : opener[0])) continue;
      const size_t next = after_spaces(at + 1);
      if (next == rest.size() || rest[next] == '\n') return next;
    }
  }
  return std::min(rest.find('\n', end), rest.size());
}

// Of the comment that starts at `at`, or 0.
size_t length_of_comment(string_view text, size_t at, size_t last_end) {
  const string_view rest = text.substr(at);
  if (rest.starts_with('[')) return starts_line(text, at) ? length_of_idle_link(rest) : 0;
  if (!rest.starts_with("<!--")) return 0;
  if (last_end != string_view::npos && last_end >= at + 2) return rest.find("-->", 2) + 3;
  // One that is never closed hides the rest if it starts a line, and is else no comment.
  return starts_line(text, at) ? rest.size() : 0;
}

// Of the formula whose opening $$ is at `at`, or 0. As on the page, it may have empty lines only if
// it starts a line and ends one.
size_t length_of_formula(string_view text, size_t at) {
  const string_view rest = text.substr(at);
  const size_t end = rest.find("$$", 2);
  if (end == string_view::npos) return 0;
  const size_t next = rest.find_first_not_of(" \t", end + 2);
  const bool is_block = starts_line(text, at) && (next == string_view::npos || rest[next] == '\n');
  return is_block || rest.substr(0, end).find("\n\n") == string_view::npos ? end : 0;
}

}  // namespace

std::string without_comments(std::string text) {
  for (int parses = 1;; ++parses) {
    const CodeMap code(parses <= max_parses ? string_view(text) : "");
    const size_t last_end = text.rfind("-->");
    std::string kept;
    size_t at = 0;
    // A backtick in a comment may have been taken for the start of code that goes on after it.
    bool is_misread = false;
    size_t formula_end = 0;  // at the closing $$ of the latest one
    while (at < text.size() && !is_misread) {
      size_t length = code.has(at) ? 0 : length_of_comment(text, at, last_end);
      if (at < formula_end && text[at] == '%')
        length =
            std::min(string_view(text).substr(0, formula_end).find('\n', at), formula_end) - at;
      if (length > 0) {
        at += length;
        // An empty line would end the formula.
        if (at < formula_end && starts_line(kept, kept.size())) kept += '%';
        is_misread = code.has(at - 1);
      } else {
        const string_view pair = string_view(text).substr(at, 2);
        if (pair == "$$" && !code.has(at) && (at > formula_end || at == 0))
          formula_end = at + length_of_formula(text, at);
        const size_t size =
            (pair == "\\\\" || pair == "\\<" || pair == "\\%") && !code.has(at) ? 2 : 1;
        kept.append(text, at, size);
        at += size;
      }
    }
    if (!is_misread) return kept;
    text.replace(0, at, kept);
  }
}

}  // namespace parley::formats::markdown
