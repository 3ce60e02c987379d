#pragma once

#include <sys/types.h>

#include <optional>

namespace caffeine {

/// The user whose program is at the other end of a TCP connection within this machine, over IPv4.
/// For a port that ssh forwards, that is whoever logged in. Nothing, if that end is closed. Throws
/// a std::system_error if the kernel cannot be asked.
std::optional<uid_t> peer_user(int connection);

}  // namespace caffeine
