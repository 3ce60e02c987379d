#pragma once

#include <sched.h>

#include <cstddef>
#include <cstdint>

// Marks a hot function to be compiled once more for processors with bit counts and wide vectors.
// The loader picks one, which it does before the thread sanitizer is ready.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define CAFFEINE_FOR_EACH_PROCESSOR [[gnu::target_clones("avx2", "default")]]
#else
#define CAFFEINE_FOR_EACH_PROCESSOR
#endif

namespace caffeine {

/// The cores that this process may use.
inline int core_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

inline constexpr size_t block_words = 4;

/// Words that the processor handles at once. It may be laid over any array of words.
using Block [[gnu::vector_size(block_words * sizeof(uint64_t)), gnu::aligned(alignof(uint64_t)),
              gnu::may_alias]] = uint64_t;

}  // namespace caffeine
