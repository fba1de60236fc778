#include "server/cluster/roster.hpp"

#include "server/cluster/access.hpp"
#include "server/cluster/subjects.hpp"
