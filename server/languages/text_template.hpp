// A TextTemplate is a Mustache template of a language's file. docs/languages.md lists the names
// that it may use.
#pragma once

#include <cstdint>
#include <string>

#include "server/languages/language.hpp"

namespace parley::languages {

class TextTemplate {
 public:
  // What the text is, and so how a value is quoted in it.
  enum class Kind : std::uint8_t { plain, shell, pattern };

  // Throws std::invalid_argument if it is malformed, or has an unknown name.
  explicit TextTemplate(std::string text, Kind kind = Kind::plain);

  // A starter's unit has no files.
  std::string of(const Unit& unit) const;
  std::string of(const protocol::Function& function) const;

 private:
  std::string text_;
  Kind kind_;
};

}  // namespace parley::languages
