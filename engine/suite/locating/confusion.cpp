#include "engine/suite/locating/confusion.hpp"

#include <unordered_map>

#include "engine/support/hash.hpp"
#include "engine/support/stop.hpp"
#include "engine/tuples/tuple_walk.hpp"

namespace caffeine {

Location check_location(const TestMatrix& rows, Validity& validity, int strength,
                        const std::stop_token& stop) {
  const Tuple settings = all_settings(validity.sizes());
  std::unordered_multimap<uint64_t, size_t> by_rows;  // To positions in `seen`.
  Tuple seen;
  Location location{true};
  const auto visit = [&](TupleView tuple, int holders) {
    if (holders == 0) return true;
    throw_if_stopped(stop);
    const BitSet own = rows.holders(tuple);
    const uint64_t hash =
        hash64({reinterpret_cast<const char*>(own.words().data()), own.words().size_bytes()});
    for (auto [other, end] = by_rows.equal_range(hash); other != end; ++other) {
      const TupleView twin = TupleView(seen).subspan(other->second, strength);
      if (rows.holders(twin) != own) continue;
      if (!validity.are_equivalent(twin, tuple))
        location = {false, {copy_of(twin), copy_of(tuple)}};
      return *location.locates;
    }
    by_rows.emplace(hash, seen.size());
    seen.insert(seen.end(), tuple.begin(), tuple.end());
    if (static_cast<double>(by_rows.size()) > most_located_tuples) location = {};
    return location.locates.has_value();
  };
  for_each_open_tuple(rows,
                      {.options = settings, .size = strength, .need = INT32_MAX, .visit = visit});
  return location;
}

std::optional<Test> test_between(TupleView a, TupleView b, TestView preferred, Validity& validity) {
  for (const auto& [held, avoided] : {std::pair(a, b), std::pair(b, a)}) {
    Test test = to_partial_test(held, preferred.size());
    for (const auto [parameter, value] : avoided) {
      const int size = validity.sizes()[parameter];
      for (int step = 0; step < size && test[parameter] == unset; ++step) {
        const int other = (preferred[parameter] + step) % size;
        if (other != value && validity.allows(test, {parameter, other})) test[parameter] = other;
      }
      if (test[parameter] == unset || test[parameter] == value) continue;
      validity.complete(test, preferred);
      return test;
    }
  }
  return std::nullopt;
}

}  // namespace caffeine
