#include "server/formats/statement/markdown_comments.hpp"

#include <gtest/gtest.h>

namespace parley::formats {
namespace {

using markdown::without_comments;

TEST(MarkdownComments, AreDroppedWhereverTheyStand) {
  EXPECT_EQ(without_comments("a <!-- x -- y --> b<!---->c<!-->d"), "a  bcd");
  EXPECT_EQ(without_comments("a <!-- x\n\ny --> b"), "a  b");
  EXPECT_EQ(without_comments("- a\n\n    <!-- x -->\n"), "- a\n\n    \n");
  EXPECT_EQ(without_comments("a\n    <!-- x -->\n"), "a\n    \n");
  EXPECT_EQ(without_comments("| a |\n|---|\n| <!-- x -->b |"), "| a |\n|---|\n| b |");
  EXPECT_EQ(without_comments("a ` b\n\n<!-- x -->\n\nc ` d"), "a ` b\n\n\n\nc ` d");
  EXPECT_EQ(without_comments("a\n\n<!-- never closed\n\nx"), "a\n\n");
}

TEST(MarkdownComments, CodeAndEscapesStay) {
  for (const char* text :
       {"a `<!-- b -->` c", "``a ` <!-- b -->``", "```\n<!-- b -->\n```", "a\n\n    <!-- b -->",
        "- a\n  > ~~~\n  > <!-- b -->\n  > ~~~", "\\<!-- b -->", "a <!-- b",
        "```\n[//]: # (b)\n```", "[a]: #b", "[a]: http://a.test", "[^1]: # of queries"}) {
    EXPECT_EQ(without_comments(text), text);
  }
}

TEST(MarkdownComments, CodeMarksWithinOneHideNoLaterOne) {
  EXPECT_EQ(without_comments("a <!-- ` -- --> b <!-- x --> `<!-- c -->`"), "a  b  `<!-- c -->`");
  EXPECT_EQ(without_comments("a <!--\n```\n-->\n\n<!-- x -->b"), "a \n\nb");
}

TEST(MarkdownComments, WhatIsIndentedUnderAFootnoteOrATagIsNoCode) {
  EXPECT_EQ(without_comments("[^1]: a\n\n    <!-- x -->\n"), "[^1]: a\n\n    \n");
  EXPECT_EQ(without_comments("<div>\n\n    <!-- x -->\n</div>"), "<div>\n\n    \n</div>");
}

TEST(MarkdownComments, APercentSignStartsOneInADisplayedFormulaAlone) {
  EXPECT_EQ(without_comments("$$\na \\% % x\n% x\nb$$ 5% $$c % x$$"),
            "$$\na \\% \n%\nb$$ 5% $$c $$");
  for (const char* text :
       {"`$$a % b$$`", "x $$ a 5%\n\nb $$", "$$ a 5%\n\nb $$ x", "$5 is 5% of $100"})
    EXPECT_EQ(without_comments(text), text);
}

TEST(MarkdownComments, AFormulaGoesOnPastDollarsBulletsAndEmptyLines) {
  EXPECT_EQ(without_comments("$$\\text{if $q>10$} % x\n- b % x\n$$ 5%"),
            "$$\\text{if $q>10$} \n- b \n$$ 5%");
  EXPECT_EQ(without_comments("$$\na % x\n\nb % x\n$$\n5%"), "$$\na \n\nb \n$$\n5%");
}

TEST(MarkdownComments, ALinkThatLeadsNowhereIsOne) {
  EXPECT_EQ(without_comments("[//]: # (x)\n[comment]: <> (x\ny)\n[x]: #\n[//]:# \"x\"\na"),
            "\n\n\n\na");
  EXPECT_EQ(without_comments("- [//]: # (x)\n[//]: #\n(x)\n[//]: # (f(x) is\nx)\na (b)"),
            "- \n\n\na (b)");
  EXPECT_EQ(without_comments("[x]: #\n(a) b"), "\n(a) b");
}

}  // namespace
}  // namespace parley::formats
