// The keeper that confines programs with Landlock and seccomp, as request.hpp describes it.
#pragma once

namespace parley::sandbox::keeper {

// Until the control socket is closed. False if the keeper was not started for this.
bool confine_programs();

}  // namespace parley::sandbox::keeper
