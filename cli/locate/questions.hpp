#pragma once

#include <stop_token>
#include <string>

#include "engine/model/result.hpp"

// What `locate` asks its user, on standard error and standard input.
namespace caffeine::cli {

/// Throws an InputError unless the user agrees, now or beforehand.
void ask_approval(const std::string& plan, bool is_approved, const std::stop_token& stop);

/// Throws an InputError at the end of the input, and Interrupted.
Outcome ask_verdict(const std::stop_token& stop);

}  // namespace caffeine::cli
