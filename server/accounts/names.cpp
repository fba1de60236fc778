#include "server/accounts/names.hpp"

#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/translit.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>
#include <unicode/ustring.h>

#include <memory>
#include <stdexcept>

#include "protocol/text.hpp"
#include "server/base/text.hpp"

namespace parley::accounts {
namespace {

using icu::UnicodeString;

constexpr std::size_t max_username_characters = 64;
constexpr std::size_t max_name_characters = 100;
constexpr std::size_t max_made_username_characters = 24;

void require_success(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(fmt::format("ICU: {}", u_errorName(status)));
}

UnicodeString decoded(std::string_view text) { return UnicodeString::fromUTF8(text); }

std::string encoded(const UnicodeString& text) {
  std::string bytes;
  return text.toUTF8String(bytes);
}

icu::UnicodeSet set_of(const UnicodeString& pattern) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeSet set(pattern, status);
  require_success(status);
  return set;
}

// The words of `text`, with `glue` between them.
template <class IsGap>
std::string joined_words(const UnicodeString& text, char16_t glue, IsGap is_gap) {
  UnicodeString joined;
  bool follows_gap = false;
  for (int i = 0; i < text.length(); ++i) {
    if (!is_gap(text[i])) {
      if (follows_gap && joined.length() > 0) joined += glue;
      joined += text[i];
    }
    follows_gap = is_gap(text[i]);
  }
  return encoded(joined);
}

// Sorting a run of accents takes quadratic time, so the text goes in pieces. They end where that
// changes nothing, except in a run that is longer than any name.
UnicodeString normalised(const UnicodeString& text,
                         const icu::Normalizer2* (*get_form)(UErrorCode&)) {
  constexpr int max_piece_characters = max_name_characters + 1;
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* form = get_form(status);
  require_success(status);
  UnicodeString result;
  for (int start = 0, end = 0; start < text.length(); start = end) {
    end = text.moveIndex32(start, max_piece_characters);
    int cut = end;
    while (cut > start && cut < text.length() && form->hasBoundaryBefore(text.char32At(cut)) == 0)
      cut = text.moveIndex32(cut, -1);
    if (cut > start) end = cut;
    result += form->normalize(text.tempSubStringBetween(start, end), status);
  }
  require_success(status);
  return result;
}

UnicodeString folded(std::string_view text) {
  return normalised(decoded(text), icu::Normalizer2::getNFKCCasefoldInstance);
}

std::unique_ptr<icu::Transliterator> make_romaniser() {
  UErrorCode status = U_ZERO_ERROR;
  std::unique_ptr<icu::Transliterator> romaniser(icu::Transliterator::createInstance(
      u"Any-Latin; Latin-ASCII; Lower; [^a-z0-9[:White_Space:]._,\\-] Remove", UTRANS_FORWARD,
      status));
  require_success(status);
  return romaniser;
}

Error refusal(std::string_view what, std::string_view text, std::string_view rule) {
  return {code::bad_message, fmt::format("the {} \"{}\" {}", what,
                                         protocol::printable(protocol::shorten(text, 40)), rule)};
}

Expected<> check_text(std::string_view what, std::string_view text, std::size_t max) {
  if (!base::is_utf8(text)) return refusal(what, text, "is not UTF-8");
  if (protocol::count_characters(text) > max)
    return refusal(what, text, fmt::format("is longer than {} characters", max));
  if (key_of(text).empty()) return refusal(what, text, "is empty");
  return {};
}

}  // namespace

std::string with_tidy_spaces(std::string_view text) {
  return joined_words(decoded(text), u' ', [](char16_t c) { return u_isUWhiteSpace(c) != 0; });
}

std::string key_of(std::string_view name) { return with_tidy_spaces(encoded(folded(name))); }

std::string group_key(std::string_view group) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  std::string key;
  bool follows_gap = false;
  for (const char c : key_of(group)) {
    const bool is_gap = std::string_view(" .-_/").find(c) != std::string_view::npos;
    if (follows_gap && is_digit(c) && !key.empty() && is_digit(key.back())) key += '.';
    if (!is_gap) key += c;
    follows_gap = is_gap;
  }
  return key;
}

std::vector<std::string> plain_words(std::string_view text) {
  const UnicodeString letters = normalised(folded(text), icu::Normalizer2::getNFDInstance) + u' ';
  std::vector<std::string> words;
  UnicodeString word;
  for (int i = 0; i < letters.length(); i = letters.moveIndex32(i, 1)) {
    const UChar32 c = letters.char32At(i);
    if (u_isalnum(c) != 0) {
      word += c;
    } else if (u_getCombiningClass(c) == 0 && word.length() > 0) {
      words.push_back(encoded(word));
      word.remove();
    }
  }
  return words;
}

Expected<> check_username(std::string_view username) {
  if (auto good = check_text("username", username, max_username_characters); !good) return good;
  static const icu::UnicodeSet allowed = set_of(u"[[:L:][:M:][:Nd:]._@+\\-]");
  const UnicodeString text = decoded(username);
  if (u_isalnum(text.char32At(0)) != 0 && allowed.containsAll(text) != 0) return {};
  return refusal("username", username,
                 "must begin with a letter or a digit, and have only those and . _ - @ +");
}

Expected<> check_name(std::string_view name) {
  if (auto good = check_text("name", name, max_name_characters); !good) return good;
  static const icu::UnicodeSet controls = set_of(u"[:Cc:]");
  if (controls.containsNone(decoded(name)) != 0) return {};
  return refusal("name", name, "has a control character");
}

std::string username_from(std::string_view name) {
  // Slow to make, and not for two threads at once.
  thread_local const auto romaniser = make_romaniser();
  UnicodeString text = decoded(name);
  romaniser->transliterate(text);
  std::string username = joined_words(text, u'.', [](char16_t c) {
                           return u_isalnum(c) == 0;
                         }).substr(0, max_made_username_characters);
  if (username.ends_with('.')) username.pop_back();
  // A spreadsheet would read "1.2" as a number or a date.
  return !username.empty() && username.front() >= 'a' ? username : "user" + username;
}

}  // namespace parley::accounts
