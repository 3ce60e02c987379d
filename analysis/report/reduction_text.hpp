#pragma once

#include "engine/locate/answer.hpp"

namespace caffeine {

std::string differences_text(const Answer& answer);
std::string shortest_command_text(const Answer& answer);

/// Of a shortest command: the arguments without which it passes, or the whole command does. Each
/// goes alone or with a neighbour. The others are needed only to run at all.
Tuple clashing_arguments(const Answer& answer, const ReportedFic& fic);

}  // namespace caffeine
