// What the headings of a class list mean, in the languages of Europe. Letter case, accents and
// punctuation make no difference.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace parley::accounts {

enum class Heading : std::uint8_t {
  username,
  name,
  first_name,
  last_name,
  before_last_name,  // for the "de" of Jan de Vries
  after_last_name,   // for a second surname
  people,            // such as "Students": too vague beside a heading of names
  group,             // such as "Class"
  year,              // such as "Grade", which names a group only with a class's letter
  other,             // such as "School"
};

// Empty if the cell is no known heading.
std::optional<Heading> heading_in(std::string_view cell);

// Such as "Adi", which is a heading only beside others.
bool is_also_a_name(std::string_view heading);

// Whether it has a word of headings and titles, as "Class 7a" does.
bool has_heading_word(std::string_view text);

}  // namespace parley::accounts
