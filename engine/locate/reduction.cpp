#include "engine/locate/reduction.hpp"

#include <algorithm>

#include "engine/tuples/parts.hpp"

namespace caffeine {
namespace {

constexpr size_t most_paired = 16;

class Reduction {
 public:
  Reduction(Tuple settings, const std::function<Effect(const Tuple&)>& attempt)
      : settings_(std::move(settings)), attempt_(attempt) {}

  Tuple run() {
    for (size_t length = (settings_.size() + 1) / 2; length > 1; length = (length + 1) / 2)
      drop_stretches(length, length);
    while (drop_stretches(1, 1) || drop_neighbours(2) || drop_entangled() || drop_neighbours(3)) {
    }
    return settings_;
  }

 private:
  Effect drop(TupleView part) {
    Tuple rest = without_all(settings_, part);
    const Effect effect = attempt_(rest);
    has_broken_ |= effect == Effect::broken;
    if (effect == Effect::kept) settings_ = std::move(rest);
    return effect;
  }

  /// From the back, since what comes later tends to depend on what came before.
  bool drop_stretches(size_t length, size_t step) {
    const size_t before = settings_.size();
    for (size_t end = before; end > length - step;) {
      const size_t size = std::min(length, end);
      end -= drop(TupleView(settings_).subspan(end - size, size)) == Effect::kept
                 ? size
                 : std::min(step, end);
    }
    return settings_.size() < before;
  }

  /// Many settings that are each plainly needed are not worth that.
  bool drop_neighbours(size_t count) {
    return (has_broken_ || settings_.size() <= most_paired) && drop_stretches(count, 1);
  }

  bool drop_entangled() {
    Tuple entangled;
    for (const Setting setting : Tuple(settings_)) {
      const Effect effect = drop({&setting, 1});
      if (effect == Effect::kept) return true;
      if (effect == Effect::broken) entangled.push_back(setting);
    }
    if (entangled.size() > 1 && drop(entangled) == Effect::kept) return true;
    const size_t before = settings_.size();
    for (size_t i = 0; i < entangled.size() && entangled.size() <= most_paired; ++i) {
      for (size_t j = i + 1; j < entangled.size(); ++j) {
        if (const Tuple pair{entangled[i], entangled[j]}; is_subtuple(pair, settings_)) drop(pair);
      }
    }
    return settings_.size() < before;
  }

  Tuple settings_;
  const std::function<Effect(const Tuple&)>& attempt_;
  bool has_broken_ = false;
};

}  // namespace

Tuple reduce(Tuple settings, const std::function<Effect(const Tuple&)>& attempt) {
  return Reduction(std::move(settings), attempt).run();
}

}  // namespace caffeine
