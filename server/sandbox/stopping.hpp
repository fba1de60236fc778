// How another thread ends the runs of one whose work is no longer wanted.
#pragma once

#include <stop_token>

namespace parley::sandbox {

// It is no std::exception, so nothing takes it for a fault.
struct Stopped {};

// Once a stop is requested, each wait of this thread for a run throws Stopped.
inline thread_local std::stop_token stop_of_this_thread;

}  // namespace parley::sandbox
