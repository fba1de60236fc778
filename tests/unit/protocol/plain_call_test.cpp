#include "protocol/plain_call.hpp"

#include <gtest/gtest.h>

namespace parley::protocol {
namespace {

std::string call_with(std::string_view args) {
  return std::string(R"({"type":"call","session":3,"function":"query","args":)").append(args) + '}';
}

TEST(PlainCall, IsReadInAnyOrderAndWithAnySpacing) {
  const auto call = read_plain_call(
      "{ \"args\": [0, -7 ],\r\n\t\"function\" : \"swap_2\", \"session\": 30, \"type\": "
      "\"call\"}\n");
  ASSERT_TRUE(call);
  EXPECT_EQ(encode(*call), encode(Call{30, "swap_2", {std::int64_t{0}, std::int64_t{-7}}}));
  EXPECT_TRUE(read_plain_call(call_with("[]")));
}

TEST(PlainCall, LeavesEveryOtherTextToTheJsonParser) {
  for (const char* args :
       {"[01]", "[-01]", "[+1]", "[-]", "[1.0]", "[1e2]", "[1,]", "[,1]", "[1 2]", "[\"1\"]",
        "[[1]]", "[9223372036854775808]", "null", "[1]}", "[1],\"x\":1"})
    EXPECT_FALSE(read_plain_call(call_with(args))) << args;
  for (const char* text : {R"({"type":"call","session":0,"function":"f","args":[]})",
                           R"({"type":"call","session":9007199254740992,"function":"f","args":[]})",
                           R"({"type":"return","session":1,"function":"f","args":[]})",
                           R"({"type":"call","session":1,"function":"\u0066","args":[]})",
                           R"({"type":"call","session":1,"args":[1],"args":[2]})"})
    EXPECT_FALSE(read_plain_call(text)) << text;
  const std::string whole = call_with("[10]");
  for (std::size_t size = 0; size < whole.size(); ++size)
    EXPECT_FALSE(read_plain_call(std::string_view(whole).substr(0, size))) << size;
}

TEST(PlainCall, IsHeldToTheDepthLimit) {
  EXPECT_TRUE(std::holds_alternative<Refusal>(decode_client_message(call_with("[1]"), 1)));
}

}  // namespace
}  // namespace parley::protocol
