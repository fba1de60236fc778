#include "server/net/connection.hpp"

namespace parley::net {

void Connections::check_all(SteadyTime now) {
  for (Connection* connection : list_) connection->check(now);
}

void Connections::stop_all() {
  for (Connection* connection : list_) connection->stop();
}

Connection::Connection(Connections& all)
    : all_(all), place_(all.list_.insert(all.list_.end(), this)) {
  ++all_.metrics_.connections;
}

Connection::~Connection() {
  all_.list_.erase(place_);
  --all_.metrics_.connections;
}

}  // namespace parley::net
