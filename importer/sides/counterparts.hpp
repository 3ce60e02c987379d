#pragma once

#include "importer/sides/outline.hpp"

// Which parts of two outlines stand for the same thing, and what they are called.
namespace caffeine {

/// Either may be null, but not both.
struct Counterparts {
  const Entry* good = nullptr;
  const Entry* bad = nullptr;
  Key path;
};

/// Equal for entries that mean the same, whatever their layout.
uint64_t meaning_of(const Entry& entry);

/// The children of two entries of one shape, in the order in which a mixture has them. Several with
/// one path, such as a line that has moved, make one difference.
std::vector<Counterparts> children_of(const Entry& good, const Entry& bad, const Key& path);

}  // namespace caffeine
