// What a program and its validator wrote to each other. However much that is, only its start and
// its end are kept.
#pragma once

#include <deque>
#include <string>
#include <string_view>

namespace parley::judge {

class TextTranscript {
 public:
  void add_pass(int number);
  void add_input(std::string_view text) { add("input", text); }
  void add_output(std::string_view text);

  // The lines that the program wrote.
  int queries() const { return lines_written_; }
  // An array of {"type":"input"|"output","text"}, {"type":"pass","number"} and
  // {"type":"cut","bytes"}.
  std::string json() const;

 private:
  struct Entry {
    std::string_view type;
    std::string text;
  };

  struct Part {
    std::deque<Entry> entries;
    std::size_t size_bytes = 0;

    void add(std::string_view type, std::string_view text);
  };

  void add(std::string_view type, std::string_view text);

  Part start_;
  Part end_;
  std::size_t cut_bytes_ = 0;
  int lines_written_ = 0;
};

}  // namespace parley::judge
