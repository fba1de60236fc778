// An Outlet is the way to one client. It takes every message at once and delivers them in order.
#pragma once

#include <string>

namespace parley::net {

class Outlet {
 public:
  virtual ~Outlet() = default;

  virtual void send(const std::string& message) = 0;
  // Input that was held back may be wanted again.
  virtual void wake() = 0;
  // Cuts the connection, with no goodbye.
  virtual void drop() = 0;
};

}  // namespace parley::net
