// The sentences for what can go wrong in talking to a server.
#pragma once

#include <string_view>

#include "client/sdk/address.hpp"
#include "client/sdk/failure.hpp"

namespace parley::sdk::detail {

// The connection was made, and ended before its answer. Another try may do better.
struct Cut : Failure {
  explicit Cut(const Failure& failure) : Failure(failure) {}
};

// Nothing listens at the address.
struct Refused : Failure {
  explicit Refused(const Failure& failure) : Failure(failure) {}
};

Failure unreachable(const Address& address, std::string_view reason);
Failure no_answer(const Server& server);
Failure bad_certificate(const Address& address, std::string_view reason);
Failure not_parley(const Address& address, std::string_view reason);
Failure unexpected_response(const Address& address, int http_status);
Failure connection_lost(const Address& address, std::string_view reason);

}  // namespace parley::sdk::detail
