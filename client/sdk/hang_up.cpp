#include "client/sdk/hang_up.hpp"

#include "client/sdk/detail/open_links.hpp"

namespace parley::sdk {

void hang_up() { detail::OpenLinks::all().close_each(); }

}  // namespace parley::sdk
