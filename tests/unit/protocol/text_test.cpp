#include "protocol/text.hpp"

#include <gtest/gtest.h>

#include "protocol/table.hpp"

namespace parley::protocol {
namespace {

TEST(Text, ShorteningNeverCutsACharacter) {
  EXPECT_EQ(shorten("ččč", 2), "čč...");
  EXPECT_EQ(shorten("ččč", 3), "ččč");
  EXPECT_EQ(shorten("😀😀😀😀", 2), "😀😀...");
}

TEST(Text, ShorteningCountsAStrayByteAsTheCharacterThatItBecomes) {
  EXPECT_EQ(shorten(std::string(1000, '\x80'), 2), "\uFFFD\uFFFD...");
  EXPECT_EQ(shorten("a\x81\x81", 2), "a\uFFFD...");
}

TEST(Text, PrintableTextCannotSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\n\xc2\x9b č\xff"), "a\\x1b[2J\\n\\u009b č\xef\xbf\xbd");
  EXPECT_EQ(printable_lines("a\n\tb\r"), "a\n\tb\\x0d");
}

TEST(Text, OnlyFullMarksAreShownAsAHundred) {
  EXPECT_EQ(format_score(100), "100.00");
  EXPECT_EQ(format_score(99.9996), "99.99");
  EXPECT_EQ(format_score(78.571), "78.57");
}

TEST(Table, ColumnsAreAlignedByCharacters) {
  EXPECT_EQ(format_table({{"Žl", "1"}, {"abc", "100"}}, "lr"), "Žl     1\nabc  100\n");
}

TEST(Table, CsvTextNeverBecomesAFormula) {
  EXPECT_EQ(csv_line({"=1+1", " @x", "a;=b", "say \"hi\"", "", "plain"}),
            "'=1+1,' @x,\"a;=b\",\"say \"\"hi\"\"\",,plain\n");
}

}  // namespace
}  // namespace parley::protocol
