#include "client/sdk/detail/api.hpp"

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>

namespace parley::sdk::detail {

std::string encoded(std::string_view id) {
  return boost::urls::encode(id, boost::urls::unreserved_chars);
}

}  // namespace parley::sdk::detail
