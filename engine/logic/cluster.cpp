#include "engine/logic/cluster.hpp"

#include <utility>

namespace caffeine {
namespace {

std::vector<int> those_below(int end, const std::vector<int>& ascending) {
  return {ascending.begin(), std::ranges::lower_bound(ascending, end)};
}

}  // namespace

ConstraintCluster::ConstraintCluster(Circuit& circuit, Component component, int shown,
                                     Test& scratch)
    : circuit_(&circuit),
      nodes_(std::move(component.nodes)),
      parameters_(those_below(shown, component.parameters)),
      hides_some_(parameters_.size() < component.parameters.size()),
      witnesses_(own_sizes()),
      most_witnesses_(word_bits *
                      std::min<size_t>(64, (size_t{1} << 20) / (witnesses_.index().size() + 1))) {
  constexpr size_t most_listed_parameters = 40;
  if (!hides_some_ && parameters_.size() <= most_listed_parameters) {
    Test assignment;
    const uint64_t deadline = circuit.spent() + 500'000 + 2000 * nodes_.size();
    if (list_all(nodes_, assignment, scratch, deadline)) return;
  }
  witnesses_ = TestMatrix(own_sizes());  // The first few in order are too much alike to help.
  clauses_ =
      std::make_unique<ClauseSet>(circuit, nodes_, parameters_, ClauseSet::RunLength::longest);
  propagator_ = std::make_unique<Propagator>(*clauses_, [&circuit] { return circuit.must_stop(); });
  if (component.parameters.size() <= DecisionDiagram::most_parameters)
    diagram_steps_ = steps_for_diagram();
  constexpr size_t most_runs_to_pair = 32'768;  // Their bits take up to 128 MiB.
  if (clauses_->runs().size() <= most_runs_to_pair) excluded_.resize(clauses_->runs().size());
}

std::vector<int> ConstraintCluster::own_sizes() const {
  std::vector<int> sizes;
  sizes.reserve(parameters_.size());
  for (const int parameter : parameters_) sizes.push_back(circuit_->sizes()[parameter]);
  return sizes;
}

/// Adds every valid extension of `assignment`. Returns false if they are too many or too dear.
bool ConstraintCluster::list_all(std::span<const Node> nodes, Test& assignment, Test& scratch,
                                 uint64_t deadline) {
  if (witnesses_.size() == most_witnesses_ || circuit_->spent() > deadline) return false;
  if (assignment.size() == parameters_.size()) {
    witnesses_.add(assignment);
    return true;
  }
  const int parameter = parameters_[assignment.size()];
  bool listed = true;
  for (int value = 0; listed && value < circuit_->sizes()[parameter]; ++value) {
    assignment.push_back(scratch[parameter] = value);
    const auto left = circuit_->given(nodes, scratch);
    listed = left ? list_all(*left, assignment, scratch, deadline) : circuit_->spent() <= deadline;
    assignment.pop_back();
  }
  scratch[parameter] = unset;
  return listed;
}

uint64_t ConstraintCluster::take_steps() {
  if (lists_all()) return 0;
  const uint64_t steps = solving_steps();
  return steps - std::exchange(steps_taken_, steps) + (diagram_ ? diagram_->take_steps() : 0) + 1 +
         (parameters_.size() + witnesses_.words()) / 8;
}

bool ConstraintCluster::allows(const Tuple& settings) {
  if (lists_all()) return has_witness(settings);
  if (const auto answer = ask_diagram(settings)) return *answer;
  return !has_excluded_pair(settings) && (has_witness(settings) || solve(settings));
}

bool ConstraintCluster::allows_row(const Tuple& settings) {
  if (lists_all()) return has_witness(settings);
  if (const auto answer = ask_diagram(settings)) return *answer;
  return has_witness(settings) || solve(settings);
}

/// A diagram may be far larger than its constraints, so it gets steps in proportion to their size
/// and to the pairs of values.
uint64_t ConstraintCluster::steps_for_diagram() const {
  constexpr uint64_t most_pairs = 1 << 20;
  uint64_t pairs = 0;
  for (int i = 0; i < std::ssize(parameters_); ++i)
    pairs += clauses_->runs(i).size() * clauses_->runs(i).size();
  return 32 * (clauses_->literal_count() + std::min(pairs, most_pairs));
}

/// Questions jump about, so a literal takes longer than in a search that stays near one test.
uint64_t ConstraintCluster::solving_steps() const {
  return 3 * propagator_->steps() + (repairer_ ? repairer_->steps() : 0);
}

/// The diagram has one try, once solving has taken long enough for a failure to matter little.
std::optional<bool> ConstraintCluster::ask_diagram(const Tuple& settings) {
  try {
    if (diagram_steps_ > 0 && 8 * solving_steps() > diagram_steps_)
      diagram_.emplace(*circuit_, nodes_, parameters_, std::exchange(diagram_steps_, 0));
    if (diagram_) return diagram_->allows(settings);
  } catch (const WorkBudgetExceeded&) {
    diagram_.reset();
  }
  return std::nullopt;
}

bool ConstraintCluster::has_excluded_pair(const Tuple& settings) {
  constexpr size_t longest = 6;
  if (excluded_.empty() || settings.size() < 2 || settings.size() > longest) return false;
  std::array<int, longest> runs{};
  for (size_t i = 0; i < settings.size(); ++i) runs[i] = clauses_->run_of(settings[i]);
  for (size_t i = 0; i < settings.size(); ++i) {
    const BitSet& excluded = excluded_by(runs[i]);
    for (size_t j = 0; j < settings.size(); ++j) {
      if (excluded.test(runs[j])) return true;
    }
  }
  return false;
}

BitSet& ConstraintCluster::excluded_by(int run) {
  BitSet& excluded = excluded_[run];
  if (excluded.size() > 0) return excluded;
  excluded = BitSet(excluded_.size());
  propagator_->undo_to(0);
  if (!propagator_->assign(clauses_->runs()[run].literal)) return excluded.set(run);
  for (const Literal literal : propagator_->trail_above(0)) {
    if (const int other = clauses_->run_of(!literal); other != ClauseSet::no_run)
      excluded.set(other);
  }
  return excluded;
}

void ConstraintCluster::assume(const Tuple& settings) {
  assumed_.clear();
  for (const Setting setting : settings) assumed_.push_back(clauses_->literal_of(setting));
}

const ClauseSet::ValueRun& ConstraintCluster::run_in_solution(int parameter) {
  return *std::ranges::find_if(clauses_->runs(parameter), [&](const ClauseSet::ValueRun& run) {
    return propagator_->holds(run.literal);
  });
}

bool ConstraintCluster::repair_latest() {
  if (latest_.size() == 0) return false;
  if (!repairer_) repairer_.emplace(*clauses_);
  const size_t level = propagator_->level();
  if (!repairer_->repair(*propagator_, latest_, [](Literal) { return 0; }, 0, random_)) {
    propagator_->undo_to(level);
    return false;
  }
  adopt(propagator_->trail_above(0), latest_);
  return true;
}

bool ConstraintCluster::solve(const Tuple& settings) {
  assume(settings);
  const uint64_t steps = propagator_->steps();
  if (!propagator_->admits(assumed_)) return false;
  // A test that is built a cell at a time needs little more than the answer before.
  const bool goes_on = propagator_->steps() - steps + 32 < propagator_->trail_above(0).size() / 2;
  if (goes_on && repair_latest()) return true;
  const int count = static_cast<int>(parameters_.size());
  if (std::ssize(settings) == count) return propagator_->solve(assumed_);

  // Varied witnesses answer more of the later questions.
  preferred_.clear();
  for (int i = 0; i < count; ++i) preferred_.push_back(random_.pick(clauses_->runs(i)).literal);
  std::ranges::rotate(preferred_, preferred_.begin() + random_.below(count));
  if (!propagator_->solve(assumed_, preferred_)) return false;
  if (goes_on) latest_ = solution_of(*propagator_);
  if (most_witnesses_ == 0) return true;

  Test witness = to_partial_test(settings, count);
  for (int i = 0; i < count; ++i) {
    if (witness[i] != unset) continue;
    const ClauseSet::ValueRun& run = run_in_solution(i);
    witness[i] = random_.between(run.first, run.end - 1);
  }
  if (witnesses_.size() == most_witnesses_) witnesses_.drop_first_word();
  witnesses_.add(witness);
  return true;
}

Tuple ConstraintCluster::with_implied(const Tuple& settings) {
  if (lists_all()) return settings;
  assume(settings);
  propagator_->admits(assumed_);
  Tuple implied = settings;
  for (const Literal literal : propagator_->trail()) {
    const int index = clauses_->run_of(literal);
    if (index == ClauseSet::no_run) continue;
    const ClauseSet::ValueRun& run = clauses_->runs()[index];
    if (run.end == run.first + 1) implied.push_back({run.parameter, run.first});
  }
  return implied;
}

std::optional<Test> ConstraintCluster::completion(const Tuple& settings, TestView preferred) {
  if (lists_all() || diagram_) return std::nullopt;
  assume(settings);
  Test test = to_partial_test(settings, parameters_.size());
  preferred_.clear();
  for (int i = 0; i < std::ssize(test); ++i) {
    if (test[i] != unset) continue;
    const std::span<const ClauseSet::ValueRun> runs = clauses_->runs(i);
    const size_t first = &clauses_->runs()[clauses_->run_of({i, preferred[i]})] - runs.data();
    for (size_t step = 0; step < runs.size(); ++step)
      preferred_.push_back(runs[(first + step) % runs.size()].literal);
  }
  if (propagator_->search(assumed_, preferred_) != true) return std::nullopt;
  for (int i = 0; i < std::ssize(test); ++i) {
    if (test[i] != unset) continue;
    const ClauseSet::ValueRun& run = run_in_solution(i);
    test[i] = preferred[i] >= run.first && preferred[i] < run.end ? preferred[i] : run.first;
  }
  return test;
}

}  // namespace caffeine
