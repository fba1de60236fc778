#include "protocol/lines.hpp"

#include <gmock/gmock.h>

namespace parley::protocol {
namespace {

using testing::ElementsAre;

TEST(Lines, AnArrayIsItsLengthAndItsElements) {
  EXPECT_EQ(invocation_line({"first", "swapCards", {std::vector{2, 0, 1}, 1, 51}}),
            "swapCards 3 2 0 1 1 51");
}

TEST(Lines, SpacesAndCarriageReturnsMakeNoDifference) {
  const auto call = std::get<CallLine>(parse_line("  query\t+0   -3 \r"));
  EXPECT_EQ(call.function, "query");
  EXPECT_THAT(call.args, ElementsAre(Argument(0), Argument(-3)));
  EXPECT_TRUE(std::holds_alternative<BlankLine>(parse_line(" \r")));
}

TEST(Lines, WhatIsNoIntegerStaysText) {
  EXPECT_THAT(std::get<CallLine>(parse_line("f 2.9 1e3 +-1 - 99999999999999999999")).args,
              ElementsAre(Argument("2.9"), Argument("1e3"), Argument("+-1"), Argument("-"),
                          Argument(INT64_MAX)));
  EXPECT_EQ(std::get<ReturnLine>(parse_line("return 1 5")).value, Argument("1 5"));
}

TEST(Lines, ALineMayComeInPieces) {
  LineReader reader;
  reader.add("a\nque");
  EXPECT_EQ(reader.next_line(), "a");
  EXPECT_EQ(reader.next_line(), std::nullopt);
  reader.add("ry\n");
  EXPECT_EQ(reader.next_line(), "query");
}

TEST(Lines, ALineMayHaveExactlyItsLimit) {
  LineReader reader;
  reader.add(std::string(LineReader::max_line_bytes, 'x'));
  EXPECT_FALSE(reader.next_line() || reader.overflow());
  reader.add("x");
  EXPECT_FALSE(reader.next_line());
  EXPECT_TRUE(reader.overflow());
}

}  // namespace
}  // namespace parley::protocol
