// For a program that is about to end without destroying its clients, as on Ctrl-C. A server cannot
// tell such an end from a cut, and would keep the sessions open for a resume.
#pragma once

namespace parley::sdk {

// Closes every client's connection, so that its server abandons what is open at once. Threads that
// wait for a server go on waiting. Call it from any thread, but not from a signal handler.
void hang_up();

}  // namespace parley::sdk
