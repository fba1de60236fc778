#include <gmock/gmock.h>

#include "protocol/client_messages.hpp"
#include "protocol/server_messages.hpp"

namespace parley::protocol {
namespace {

using testing::HasSubstr;

Refusal refusal_of(std::string_view text) { return std::get<Refusal>(decode_client_message(text)); }

TEST(Messages, EveryClientMessageSurvivesARoundTrip) {
  const std::vector<ClientMessage> messages = {
      Hello{.name = "Šola"},
      Hello{.name = "ana", .resumable = true},
      Hello{.resume_key = "key", .received = 7},
      Ack{3},
      Start{3, "cards", {Json{{"S", 1}}, "seed", nullptr, Json::object()}},
      Call{3, "guess", {std::int64_t{5}}},
      Return{3, std::int64_t{-1}},
      Return{3, std::nullopt},
      Resign{3, Verdict::idle, "waiting"},
      StartSuite{1, "cards", "seed", nullptr},
      StartCase{4, 1, 17},
      EndSuite{max_number}};
  for (const ClientMessage& message : messages) {
    const std::string text = encode(message);
    EXPECT_EQ(encode(std::get<ClientMessage>(decode_client_message(text))), text);
  }
}

TEST(Messages, AnArgumentIsNeverNarrowed) {
  const auto decoded = decode_client_message(
      R"({"type":"call","session":1,"function":"f","args":[4294967298,2.9,"3",18446744073709551615]})");
  EXPECT_THAT(std::get<Call>(std::get<ClientMessage>(decoded)).args,
              testing::ElementsAre(Argument(4294967298), Argument("2.9"), Argument("\"3\""),
                                   Argument(INT64_MAX)));
}

TEST(Messages, ARefusalNamesTheFieldAndItsSession) {
  const Refusal refusal = refusal_of(R"({"type":"call","session":7,"function":5,"args":[]})");
  EXPECT_EQ(refusal.error.message, R"(field "function" must be text, not 5)");
  EXPECT_EQ(refusal.session, 7);
}

TEST(Messages, BracketsInsideTextAreNotNesting) {
  const std::string name = R"(\")" + std::string(40, '[');
  EXPECT_TRUE(parse_json('"' + name + '"'));
  EXPECT_TRUE(parse_json(std::string(16, '[') + std::string(16, ']')));
  EXPECT_THAT(refusal_of(std::string(17, '[')).error.message, HasSubstr("depth limit of 16"));
}

TEST(Messages, AClientIgnoresATypeThatItDoesNotKnow) {
  EXPECT_EQ(*decode_server_message(R"({"type":"news"})"), std::nullopt);
}

TEST(Messages, AWithheldVerdictHasNoFigures) {
  const Json json = CaseResult{.verdict = Verdict::withheld, .score = 100, .queries = 3};
  EXPECT_TRUE(json["score"].is_null() && json["queries"].is_null() && json["calls"].is_null());
}

}  // namespace
}  // namespace parley::protocol
