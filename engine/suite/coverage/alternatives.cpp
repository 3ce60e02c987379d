#include "engine/suite/coverage/alternatives.hpp"

#include "engine/logic/circuit/netlist.hpp"
#include "engine/logic/propagation/propagator.hpp"
#include "engine/suite/coverage/rules.hpp"

namespace caffeine {
namespace {

/// The parameters that propagation sets to 0 once this one is 1.
BitSet switched_off_by(int parameter, const ClauseSet& clauses, Propagator& propagator,
                       size_t count) {
  BitSet off(count);
  if (propagator.assign(clauses.literal_of({parameter, 1}))) {
    for (const Literal literal : propagator.trail_above(0)) {
      const int run = clauses.run_of(literal);
      if (run != ClauseSet::no_run && clauses.runs()[run].first == 0)
        off.set(clauses.runs()[run].parameter);
    }
  }
  propagator.undo_to(0);
  return off;
}

}  // namespace

MergedAlternatives::MergedAlternatives(Validity& original)
    : original_(&original), images_(original.sizes().size()) {
  const std::vector<int>& sizes = original.sizes();
  const ClauseSet clauses = setting_clauses(original);
  Propagator propagator(clauses);
  BitSet free(sizes.size());
  for (int parameter = 0; parameter < std::ssize(sizes); ++parameter) {
    if (sizes[parameter] != 2) continue;
    const Literal chosen = clauses.literal_of({parameter, 1});
    free.set(parameter, propagator.is_open(chosen));
    if (!free.test(parameter)) images_[parameter].value = propagator.holds(chosen) ? 1 : 0;
  }
  for (int parameter = 0; parameter < std::ssize(sizes); ++parameter) {
    if (images_[parameter].value != unset) continue;
    std::vector<int> group;
    for (BitSet joining = free; joining.any() && free.test(parameter);) {
      group.push_back(members(joining).front());
      joining &= switched_off_by(group.back(), clauses, propagator, sizes.size());
    }
    if (group.size() < 3) group = {parameter};
    for (const int member : group) free.reset(member);
    add_group(group);
  }
}

void MergedAlternatives::add_group(std::span<const int> members) {
  const int merged = static_cast<int>(sizes_.size());
  if (members.size() == 1) {
    images_[members[0]].parameter = merged;
    return sizes_.push_back(original_->sizes()[members[0]]);
  }
  Tuple none;
  for (const int member : members) {
    images_[member] = {merged, static_cast<int>(none.size())};
    none.push_back({member, 0});
  }
  sizes_.push_back(static_cast<int>(members.size()) + (original_->allows(TupleView(none)) ? 1 : 0));
}

Validity MergedAlternatives::validity() const {
  const std::vector<int>& with_hidden = original_->circuit().sizes();
  const int shown = static_cast<int>(images_.size());
  Netlist netlist = netlist_of(original_->circuit(), original_->conjuncts());
  for (auto& [parameter, values, inputs] : netlist.gates) {
    if (parameter == unset) continue;
    const Image image = parameter < shown
                            ? images_[parameter]
                            : Image{parameter - shown + static_cast<int>(sizes_.size())};
    // An atom of a Boolean holds for 1. One that is always 1 becomes an empty conjunction.
    if (image.parameter != unset && image.value != unset) values = ValueSet::of(image.value);
    if (image.parameter == unset) values = {};
    parameter = image.parameter == unset && image.value == 0 ? 0 : image.parameter;
  }
  std::vector<int> sizes = sizes_;
  sizes.insert(sizes.end(), with_hidden.begin() + shown, with_hidden.end());
  Circuit circuit(std::move(sizes));
  const std::vector<Node> constraints = build(circuit, netlist);
  return {std::move(circuit), constraints, with_hidden.size() - shown};
}

Test MergedAlternatives::unmerged(TestView test) const {
  Test original;
  original.reserve(images_.size());
  for (const auto [parameter, value] : images_) {
    original.push_back(parameter == unset ? value
                       : value == unset   ? test[parameter]
                                          : static_cast<int>(test[parameter] == value));
  }
  return original;
}

}  // namespace caffeine
