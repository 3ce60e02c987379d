#include "engine/suite/greedy/ipog.hpp"

#include <deque>

#include "engine/suite/coverage/goal.hpp"
#include "engine/suite/coverage/open_tuples.hpp"
#include "engine/suite/greedy/usage.hpp"

namespace caffeine {
namespace {

using Action = OpenTuples::Action;
using Target = TupleView;  ///< The new parameter comes last.

/// Adds one parameter to rows that cover the tuples of those placed before it.
class Extension {
 public:
  Extension(Validity& validity, const IpogOptions& options, std::vector<Test>& rows, int parameter,
            std::span<const int> placed, std::vector<OpenTuples> targets)
      : validity_(validity),
        options_(options),
        even_(options.fill != IpogOptions::Fill::lowest),
        rows_(rows),
        parameter_(parameter),
        size_(validity.sizes()[parameter]),
        placed_(placed),
        targets_(std::move(targets)),
        reaches_(targets_.size()),
        usage_(parameter, size_, rows, options.weights),
        gains_(size_),
        roomy_(size_) {}

  void grow_horizontally() {
    for (const Test& row : rows_) {
      if (row[parameter_] == unset) continue;
      aim(row);
      close(row[parameter_]);
    }
    // Where only single values are to be covered, vertical growth does as well with no scoring.
    if (even_ && targets_.size() == 1 && targets_[0].strength() == 1) return;
    for (Test& row : rows_) {
      if (row[parameter_] != unset) continue;
      if (!any_target_open()) return;
      options_.on_step(placed_.size() - 1);
      aim(row);
      const int value = best_value(row);
      if (value == unset) continue;
      usage_.add(row[parameter_] = value);
      if (options_.sets_implied) validity_.add_implied(row, parameter_);
      close(value);
    }
  }

  void grow_vertically() {
    if (!any_target_open()) return;
    for (size_t row = 0; row < rows_.size(); ++row) {
      if (rows_[row][parameter_] == unset) {
        undecided_.push_back(row);
      } else if (has_room(rows_[row])) {
        roomy_[rows_[row][parameter_]].push_back(row);
      }
    }
    for (OpenTuples& targets : targets_) {
      std::vector<Setting> settings;
      for (const Target target : in_order(targets, settings)) {
        options_.on_step(placed_.size() - 1);
        place(target);
      }
    }
  }

 private:
  /// The valid targets, kept in `settings`. The algorithm leaves their order open. This one gives
  /// the published sizes: by parameters, by the new value, then by the other values, of which the
  /// first changes fastest in the initial rows and the last in later ones.
  std::vector<Target> in_order(OpenTuples& targets, std::vector<Setting>& settings) {
    targets.visit([&](const Tuple& target) {
      if (validity_.allows(target)) settings.insert(settings.end(), target.begin(), target.end());
      return Action::close;
    });
    const size_t last = targets.strength() - 1;
    std::vector<Target> order;
    for (size_t i = 0; i < settings.size(); i += last + 1)
      order.emplace_back(&settings[i], last + 1);
    std::ranges::sort(order, [&](Target a, Target b) {
      for (size_t i = 0; i < last; ++i) {
        if (a[i].parameter != b[i].parameter) return a[i].parameter < b[i].parameter;
      }
      if (a[last] != b[last]) return a[last] < b[last];
      return rows_.empty()
                 ? std::lexicographical_compare(a.rbegin(), a.rend(), b.rbegin(), b.rend())
                 : std::ranges::lexicographical_compare(a, b);
    });
    return order;
  }

  /// Invalid targets are dropped as they come up, which spares a look at those that get covered.
  bool any_target_open() {
    return std::ranges::any_of(targets_, [&](OpenTuples& targets) {
      return targets.visit([&](const Tuple& target) {
        return validity_.allows(target) ? Action::stop : Action::close;
      });
    });
  }

  void aim(TestView row) {
    for (size_t i = 0; i < targets_.size(); ++i)
      targets_[i].aim(row, OpenTuples::UnsetReaches::nothing, reaches_[i]);
  }

  void close(int value) {
    for (size_t i = 0; i < targets_.size(); ++i) targets_[i].close(reaches_[i], value);
  }

  /// An even fill leaves the cell unset rather than spend it on nothing.
  int best_value(TestView row) {
    std::ranges::fill(gains_, 0);
    for (size_t i = 0; i < targets_.size(); ++i) {
      for (int value = 0; value < size_; ++value)
        gains_[value] += targets_[i].count(reaches_[i], value);
    }
    // The best of all is mostly valid, and then one question does.
    const int best = best_among([](int) { return true; });
    if (best == unset || validity_.allows(row, {parameter_, best})) return best;
    return best_among(
        [&](int value) { return value != best && validity_.allows(row, {parameter_, value}); });
  }

  /// Only values that beat all before them are put to the test.
  int best_among(const auto& is_eligible) const {
    int best = unset;
    int64_t most = even_ ? 0 : -1;
    for (int value = 0; value < size_; ++value) {
      const bool wins_tie =
          even_ && best != unset && gains_[value] == most && usage_.prefers(value, best);
      if ((gains_[value] > most || wins_tie) && is_eligible(value)) most = gains_[best = value];
    }
    return best;
  }

  [[nodiscard]] bool has_room(TestView row) const {
    return std::ranges::any_of(placed_, [&](int parameter) { return row[parameter] == unset; });
  }

  void add_implied(Test& row, Target target) {
    for (size_t i = 0; options_.sets_implied && i < target.size(); ++i) {
      const auto is_near = [&](Setting other) {
        return validity_.cluster_of(other.parameter) == validity_.cluster_of(target[i].parameter);
      };
      if (std::ranges::none_of(target.first(i), is_near))
        validity_.add_implied(row, target[i].parameter);
    }
  }

  void place(Target target) {
    // Only the rows that had room can have come to cover it since the horizontal growth.
    std::vector<size_t>& holding = roomy_[target.back().value];
    if (std::ranges::any_of(holding, [&](size_t row) { return contains(rows_[row], target); }))
      return;
    const auto takes_it = [&](size_t row) { return merge(rows_[row], target); };
    if (std::ranges::any_of(holding, takes_it)) return;
    if (const auto row = std::ranges::find_if(undecided_, takes_it); row != undecided_.end()) {
      holding.push_back(*row);
      undecided_.erase(row);
      return;
    }
    rows_.push_back(to_partial_test(target, validity_.sizes().size()));
    add_implied(rows_.back(), target);
    if (has_room(rows_.back()) || targets_.size() > 1 || options_.sets_implied)
      holding.push_back(rows_.size() - 1);
  }

  /// Puts the target in the row if they agree and the row stays valid.
  bool merge(Test& row, Target target) {
    for (const auto [parameter, value] : target) {
      if (row[parameter] != value && row[parameter] != unset) return false;
    }
    added_.clear();
    for (const Setting setting : target) {
      if (row[setting.parameter] != unset) continue;
      if (!validity_.allows(row, setting)) {
        for (const int parameter : added_) row[parameter] = unset;
        return false;
      }
      row[setting.parameter] = setting.value;
      added_.push_back(setting.parameter);
    }
    add_implied(row, target);
    return true;
  }

  Validity& validity_;
  const IpogOptions& options_;
  bool even_;
  std::vector<Test>& rows_;
  int parameter_;
  int size_;
  std::span<const int> placed_;
  std::vector<OpenTuples> targets_;  ///< For each group of the parameter.
  std::vector<OpenTuples::Reach> reaches_;
  Usage usage_;
  std::vector<int64_t> gains_;
  std::vector<std::vector<size_t>> roomy_;  ///< Rows with unset cells, by value of the parameter.
  std::deque<size_t> undecided_;            ///< Rows in which the parameter is unset.
  std::vector<int> added_;
};

std::vector<int> order_of(std::span<const int> sizes, std::span<const Group> goal,
                          IpogOptions::Order order) {
  std::vector<int> parameters = goal.front().parameters;
  if (order == IpogOptions::Order::declared) return parameters;
  // The group that needs most rows goes first, and the rest can then fit into its rows.
  const Group hardest = hardest_group(sizes, goal);
  std::ranges::stable_sort(parameters, std::greater(), [&](int parameter) {
    return std::pair(std::ranges::binary_search(hardest.parameters, parameter), sizes[parameter]);
  });
  return parameters;
}

}  // namespace

std::vector<Test> ipog(Validity& validity, int strength, const IpogOptions& options) {
  const std::vector<int>& sizes = validity.sizes();
  if (!validity.satisfiable() || sizes.empty()) return {};
  const std::vector<Group> goal = goal_of(sizes.size(), strength, options.groups);
  double bytes = bytes_of_rows(sizes, goal);
  for (const Group& group : goal)
    bytes += OpenTuples::bytes(sizes, group.parameters, group.strength);
  require_memory(bytes);
  require_searchable(goal);

  std::vector<Test> rows = options.seeds;
  std::vector<std::vector<int>> placed(goal.size());
  for (const int parameter : order_of(sizes, goal, options.order)) {
    std::vector<OpenTuples> targets;
    for (size_t i = goal.size(); i-- > 0;) {
      if (!std::ranges::binary_search(goal[i].parameters, parameter)) continue;
      if (std::ssize(placed[i]) + 1 >= goal[i].strength)
        targets.emplace_back(sizes, parameter, placed[i], goal[i].strength);
      placed[i].push_back(parameter);
    }
    Extension extension(validity, options, rows, parameter, placed.front(), std::move(targets));
    extension.grow_horizontally();
    extension.grow_vertically();
  }
  if (options.fill == IpogOptions::Fill::none) return rows;
  if (options.fill == IpogOptions::Fill::even) fill_evenly(validity, rows, options.weights);
  for (Test& row : rows) validity.complete(row);
  return rows;
}

}  // namespace caffeine
