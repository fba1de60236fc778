#include "client/sdk/address.hpp"

#include <gmock/gmock.h>

#include "client/sdk/failure.hpp"

namespace parley::sdk {
namespace {

using testing::HasSubstr;

// The address in its usual form, or why it is refused.
std::string read(std::string_view typed) {
  const auto address = parse_address(typed);
  if (!address) {
    EXPECT_EQ(address.error().code, code::bad_address);
    return address.error().message;
  }
  std::string usual = to_string(*address);
  EXPECT_EQ(to_string(*parse_address(usual)), usual);
  return usual;
}

TEST(Address, EverySpellingOfAServerIsTheSameAddress) {
  for (const char* typed :
       {"ws://judge:8080", "http://judge:8080", "HTTP://judge:8080/", "ws://judge:8080/ws",
        "http://judge:8080/ws/", "judge:8080", "judge:8080/ws", "judge", " judge:8080\r\n",
        "http://judge:8080/#/play"}) {
    EXPECT_EQ(read(typed), "ws://judge:8080") << typed;
  }
}

TEST(Address, TheSchemeDecidesTlsAndTheDefaultPort) {
  EXPECT_EQ(read("ws://judge"), "ws://judge:80");
  EXPECT_EQ(read("http://judge"), "ws://judge:80");
  EXPECT_EQ(read("wss://judge"), "wss://judge:443");
  EXPECT_EQ(read("https://judge:65535"), "wss://judge:65535");
}

TEST(Address, APathIsAProxysPrefix) {
  EXPECT_EQ(read("https://school/club/judge/"), "wss://school:443/club/judge");
  EXPECT_EQ(read("https://school/judge/ws"), "wss://school:443/judge");
  EXPECT_EQ(read("https://school/news"), "wss://school:443/news");
  EXPECT_EQ(read("https://school/our%20judge"), "wss://school:443/our%20judge");
  EXPECT_EQ(read("ws://ws"), "ws://ws:80");
}

TEST(Address, AnIpAddressIsAHost) {
  EXPECT_EQ(read("192.168.1.20:9000"), "ws://192.168.1.20:9000");
  EXPECT_EQ(read("[::1]:9000"), "ws://[::1]:9000");
  EXPECT_EQ(read("https://[2001:db8::7]/ws"), "wss://[2001:db8::7]:443");
  EXPECT_EQ(parse_address("[::1]:9000")->host, "::1");
}

TEST(Address, APortOutOfRangeIsNeverAnotherPort) {
  for (const char* typed : {"judge:0", "judge:", "judge:65536", "judge:73616", "judge:99999",
                            "judge:655360", "judge:http", "judge:4294975376"}) {
    EXPECT_THAT(read(typed), HasSubstr("1..65535")) << typed;
  }
}

TEST(Address, ARefusalNamesTheRule) {
  for (const char* typed : {"", "http://", ":8080", "::1", "two words", "a\r\nb"}) {
    EXPECT_THAT(read(typed), HasSubstr("HOST:PORT")) << typed;
  }
  EXPECT_THAT(read("ftp://judge"), HasSubstr("must start with ws://"));
  EXPECT_THAT(read("ws://ana:secret@judge"), HasSubstr("a user or a query"));
  EXPECT_THAT(read("ws://judge/?a=1"), HasSubstr("a user or a query"));
}

}  // namespace
}  // namespace parley::sdk
