#include "engine/logic/validity.hpp"

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/cluster.hpp"
#include "engine/support/error.hpp"

namespace caffeine {

Validity::Validity(Circuit circuit, std::span<const Node> constraints, size_t hidden)
    : circuit_(std::make_unique<Circuit>(std::move(circuit))), sizes_(circuit_->sizes()) {
  sizes_.resize(sizes_.size() - hidden);
  prepare(constraints);
}

Validity::Validity(std::vector<int> sizes, std::span<const Tuple> forbidden,
                   const std::stop_token& stop)
    : circuit_(std::make_unique<Circuit>(std::move(sizes), stop)), sizes_(circuit_->sizes()) {
  prepare(avoiding(*circuit_, forbidden));
}

Validity::Validity(const Model& model, std::span<const int> constraints,
                   const std::stop_token& stop, size_t hidden)
    : circuit_(std::make_unique<Circuit>(sizes_of(model), stop)), sizes_(circuit_->sizes()) {
  sizes_.resize(sizes_.size() - hidden);
  try {
    prepare(lower(*circuit_, model, constraints));
  } catch (const WorkBudgetExceeded&) {
    throw LimitError("the constraints of " + model.name + " are past the work budget",
                     "use smaller ranges in constraints that relate several numbers");
  }
}

Validity::Validity(Validity&&) noexcept = default;
Validity& Validity::operator=(Validity&&) noexcept = default;
Validity::~Validity() = default;

void Validity::prepare(std::span<const Node> constraints) {
  circuit_->set_budget();
  cluster_of_.assign(sizes().size(), -1);
  position_.resize(sizes().size());
  mentioning_.assign(circuit_->sizes().size(), {});
  clusters_.clear();
  for (const Node node : constraints) satisfiable_ &= circuit_->add_conjuncts(node, conjuncts_);
  if (!satisfiable_) return;
  make_set(conjuncts_);
  for (const Node node : conjuncts_) {
    for (const int parameter : circuit_->support(node)) mentioning_[parameter].push_back(node);
  }
  Test scratch(circuit_->sizes().size(), unset);
  for (Component& component : ComponentFinder(scratch.size()).split(*circuit_, conjuncts_)) {
    ConstraintCluster cluster(*circuit_, std::move(component), static_cast<int>(sizes().size()),
                              scratch);
    satisfiable_ &= cluster.allows({});
    for (int i = 0; i < std::ssize(cluster.parameters()); ++i) {
      cluster_of_[cluster.parameters()[i]] = static_cast<int>(clusters_.size());
      position_[cluster.parameters()[i]] = i;
    }
    if (!cluster.parameters().empty()) clusters_.push_back(std::move(cluster));
  }
  // Only the first answers can take long, and work that winds up after a stop needs the others.
  stop_on({});
}

void Validity::forbid(const Tuple& tuple) { prepare(avoiding(*circuit_, {&tuple, 1})); }

bool Validity::within(uint64_t steps, const std::function<void()>& work) {
  for (ConstraintCluster& cluster : clusters_) cluster.take_steps();
  // What a surrounding call has beyond these steps.
  const uint64_t held_back = steps_left_ - std::min(steps, steps_left_);
  steps_left_ -= held_back;
  bool is_done = true;
  try {
    work();
  } catch (const WorkBudgetExceeded&) {
    is_done = false;
  } catch (...) {
    steps_left_ += held_back;
    throw;
  }
  steps_left_ += held_back;
  return is_done;
}

void Validity::charge(ConstraintCluster& cluster) {
  steps_left_ -= std::min(cluster.take_steps(), steps_left_);
  if (steps_left_ == 0) throw WorkBudgetExceeded();
}

bool Validity::allows(TestView partial) {
  return satisfiable_ && std::ranges::all_of(clusters_, [&](const ConstraintCluster& cluster) {
           const int first = cluster.parameters().front();
           return allows(partial, {first, partial[first]});
         });
}

bool Validity::allows(TupleView tuple) {
  if (!satisfiable_) return false;
  for (auto first = tuple.begin(); first != tuple.end(); ++first) {
    const int index = cluster_of_[first->parameter];
    const auto in_cluster = [&](Setting setting) {
      return cluster_of_[setting.parameter] == index;
    };
    if (index < 0 || std::any_of(tuple.begin(), first, in_cluster)) continue;
    ConstraintCluster& cluster = clusters_[index];
    charge(cluster);
    asked_.clear();
    for (auto next = first; next != tuple.end(); ++next) {
      if (in_cluster(*next)) asked_.push_back({position_[next->parameter], next->value});
    }
    if (!cluster.allows(asked_)) return false;
  }
  return true;
}

void Validity::ask(ConstraintCluster& cluster, TestView partial, Setting change) {
  charge(cluster);
  const std::vector<int>& parameters = cluster.parameters();
  asked_.resize(parameters.size());
  size_t count = 0;
  for (int i = 0; i < std::ssize(parameters); ++i) {
    const int value = parameters[i] == change.parameter ? change.value : partial[parameters[i]];
    asked_[count] = {i, value};
    count += value == unset ? 0 : 1;
  }
  asked_.resize(count);
}

bool Validity::allows(TestView partial, Setting change) {
  if (!satisfiable_ || !is_constrained(change.parameter)) return satisfiable_;
  ConstraintCluster& cluster = clusters_[cluster_of_[change.parameter]];
  ask(cluster, partial, change);
  return cluster.allows_row(asked_);
}

bool Validity::implies(TestView partial, Setting setting) {
  const auto [parameter, value] = setting;
  if (partial[parameter] != unset) return partial[parameter] == value;
  for (int other = 0; other < sizes_[parameter]; ++other) {
    if (other != value && allows(partial, {parameter, other})) return false;
  }
  return true;
}

bool Validity::are_equivalent(TupleView a, TupleView b) {
  const auto leads_to = [&](TupleView premise, TupleView conclusion) {
    const Test partial = to_partial_test(premise, sizes_.size());
    return !allows(premise) || std::ranges::all_of(conclusion, [&](Setting setting) {
      return implies(partial, setting);
    });
  };
  return leads_to(a, b) && leads_to(b, a);
}

bool Validity::obeys(TestView test, int parameter) {
  if (is_constrained(parameter) && clusters_[cluster_of_[parameter]].hides_some())
    return allows(test, {parameter, test[parameter]});
  return satisfiable_ && circuit_->admits(mentioning_[parameter], test);
}

void Validity::complete(Test& partial, TestView preferred) {
  const auto wish = [&](int parameter) { return preferred.empty() ? 0 : preferred[parameter]; };
  for (ConstraintCluster& cluster : clusters_) {
    const std::vector<int>& parameters = cluster.parameters();
    ask(cluster, partial, {unset, unset});
    if (cluster.lists_all() || asked_.size() == parameters.size()) continue;
    Test wishes(parameters.size());
    std::ranges::transform(parameters, wishes.begin(), wish);
    if (const std::optional<Test> values = cluster.completion(asked_, wishes)) {
      for (size_t i = 0; i < parameters.size(); ++i) partial[parameters[i]] = (*values)[i];
    }
  }
  for (int parameter = 0; parameter < std::ssize(partial); ++parameter) {
    if (partial[parameter] != unset) continue;
    const int size = sizes()[parameter];
    int value = wish(parameter);
    for (int others = size - 1; others > 0 && !allows(partial, {parameter, value}); --others) {
      value = (value + 1) % size;
    }
    partial[parameter] = value;
  }
}

void Validity::add_implied(Test& partial, int parameter) {
  if (!is_constrained(parameter)) return;
  ConstraintCluster& cluster = clusters_[cluster_of_[parameter]];
  ask(cluster, partial, {unset, unset});
  for (const auto [i, value] : cluster.with_implied(asked_))
    partial[cluster.parameters()[i]] = value;
}

}  // namespace caffeine
