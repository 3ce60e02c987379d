#include "adapters/sleuth/belief/walk.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "adapters/sleuth/premises/constants.hpp"
#include "engine/support/processor.hpp"

namespace caffeine::fca::sleuth {
namespace {

/// What is lighter than the total by so much, as a logarithm, is left out of a sample.
constexpr double negligible = 11;

/// A walk ends at a size that promises less than this share of what it has found. One that seeks
/// only the best tuple counts that so much heavier, as a logarithm.
constexpr double least_promise = 3e-4;
constexpr double margin_of_the_best = 5;

/// So many are all looked at, whatever they promise.
constexpr double few_extensions = 40;

double log_sum(double a, double b) {
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

double relative(double log_weight, double log_unit) {
  const double gap = log_weight - log_unit;
  return gap < -2 * negligible ? 0 : std::exp(static_cast<float>(std::min(gap, 2 * negligible)));
}

/// Of items with a weight and a cost, those above a bar are all taken, and the others with a chance
/// in proportion to their weights. This is about the bar at which that costs the budget.
double bar_for(std::span<const double> weights, const auto& cost_of, double budget) {
  double bar = HUGE_VAL;
  for (int round = 0; round < 4; ++round) {
    double left = budget;
    double below = 0;
    for (size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] >= bar) left -= cost_of(i);
      if (weights[i] < bar) below += cost_of(i) * weights[i];
    }
    bar = std::min(bar, std::max(1e-12, below / std::max(left, 1.0)));
  }
  return bar;
}

class Walker {
 public:
  Walker(const SuspectWalk& walk, const Runs& runs, const Prior& prior, Random& random)
      : walk_(walk), prior_(prior), random_(random), words_(runs.matrix().words()) {
    against_.assign(walk.against.words().begin(), walk.against.words().end());
    wanted_.assign(walk.wanted.words().begin(), walk.wanted.words().end());
    against_.resize(words_);
    wanted_.resize(words_);
    list_values(runs.matrix());
    constexpr int few_passes = 24;
    for (int passes = 0; passes < few_passes; ++passes) firings_.push_back(firing(0, passes, true));
  }

  Suspects run() {
    std::vector<Word> everything(words_, ~Word{0});
    add({}, everything.data());
    for (size_t first = 0;
         first < nodes_.size() && nodes_[first].shape.size() < walk_.most_values;) {
      const size_t end = nodes_.size();
      const std::vector<Word> holders = std::exchange(holders_, {});
      const std::vector<double> shares = shares_to_extend(first);
      for (size_t i = 0; i < shares.size(); ++i) {
        if (shares[i] > 0) extend(first + i, &holders[i * words_], shares[i]);
      }
      first = end;
    }
    return found();
  }

 private:
  /// A tuple, as its last value and the node before. It is extended only by later values.
  struct Node {
    int parent = unset;
    int value = unset;
    Shape shape;
    double of_values = 0;
    double stands_for = 0;  ///< The logarithm of how many tuples.
    double weight = 0;      ///< Its own.
    double rate = 1;
    double promise = 0;  ///< About the weight of its extensions.
  };

  /// Walks are many and may be long, and fresh pages for each would take most of their time.
  static std::vector<Node>& spare_nodes() {
    thread_local std::vector<Node> nodes;
    nodes.clear();
    return nodes;
  }

  /// Values that rule out most come first, so that the start of a good tuple looks promising.
  void list_values(const TestMatrix& matrix) {
    std::vector<std::pair<int, Setting>> ranked;
    for (const Setting value : walk_.values) {
      int held = 0;
      for (size_t word = 0; word < words_; ++word)
        held += std::popcount(matrix.holders(value, word) & against_[word]);
      ranked.emplace_back(held, value);
    }
    random_.shuffle(ranked);
    std::ranges::stable_sort(ranked, {}, &std::pair<int, Setting>::first);
    for (const auto& [held, value] : ranked) {
      values_.push_back(value);
      for (size_t word = 0; word < words_; ++word) columns_.push_back(matrix.holders(value, word));
    }
    unavoidable_.resize(columns_.size());
    unavoidable_.insert(unavoidable_.end(), against_.begin(), against_.end());
    for (size_t i = columns_.size(); i-- > 0;)
      unavoidable_[i] = columns_[i] & unavoidable_[i + words_];
  }

  [[nodiscard]] Firing firing(int failures, int passes, bool has_values) const {
    if (walk_.is_steady) return {1, passes > 0 ? impossible : 0};
    if (failures == 0 && has_values && passes < std::ssize(firings_)) return firings_[passes];
    return prior_.firing({walk_.failures + failures, walk_.repeats, passes}, has_values);
  }

  CAFFEINE_FOR_EACH_PROCESSOR void add(Node node, const Word* holders) {
    int passes = 0;
    int lasting = 0;
    int wanted = 0;
    for (size_t word = 0; word < words_; ++word) {
      passes += std::popcount(holders[word] & against_[word]);
      lasting += std::popcount(holders[word] & unavoidable_[(node.value + 1) * words_ + word]);
      wanted += std::popcount(holders[word] & wanted_[word]);
    }
    const bool has_values = node.value != unset;
    const double of_shape = !has_values      ? 0
                            : walk_.of_shape ? walk_.of_shape(node.shape)
                                             : prior_.of_all(node.shape);
    const double prior = node.of_values + of_shape + prior_.of_parameters(node.shape);
    const Firing own = firing(wanted, passes, has_values);
    node.weight = !has_values && walk_.has_values ? impossible
                                                  : prior + own.log_weight + walk_.reward * wanted;
    node.rate = own.rate;

    // The more passes are still to be ruled out, the less of its weight will be left.
    const int doomed = passes - lasting;
    const double kept = wanted == 0 ? 0 : 1.0 * wanted * wanted / (wanted + doomed);
    node.promise = prior + node.stands_for + firing(wanted, lasting, true).log_weight +
                   walk_.reward * kept - 2 * std::log(static_cast<float>(1 + doomed));
    heaviest_ = std::max(heaviest_, node.weight + (walk_.reward > 0 ? 0 : node.stands_for));
    if (!has_values) lacks_steady_ = walk_.failures > 0 && lasting == 0;
    if (has_values && passes == 0) lacks_steady_ = false;
    nodes_.push_back(node);
    holders_.insert(holders_.end(), holders, holders + words_);
  }

  [[nodiscard]] double allowed(double tuples, double per_value) const {
    return walk_.effort * tuples +
           std::min(1.0, walk_.effort) * per_value * static_cast<double>(values_.size());
  }

  [[nodiscard]] double extensions_of(const Node& node) const {
    return static_cast<double>(values_.size()) - node.value - 1;
  }

  /// For the nodes from `first` on, the share of their extensions to look at. The less they promise
  /// beside what was found, the less work they get.
  [[nodiscard]] std::vector<double> shares_to_extend(size_t first) {
    const std::span<const Node> level = std::span(nodes_).subspan(first);
    double most = impossible;
    double mass = 0;
    double extensions = 0;
    for (const Node& node : level) {
      extensions += extensions_of(node);
      mass += relative(node.weight + node.stands_for, heaviest_);
      if (extensions_of(node) > 0) most = std::max(most, node.promise);
    }
    total_ = log_sum(total_, heaviest_ + std::log(mass));
    std::vector<double> shares;
    shares.reserve(level.size());
    for (const Node& node : level)
      shares.push_back(extensions_of(node) > 0 ? relative(node.promise, most) : 0);
    const double promised = most + std::log(std::accumulate(shares.begin(), shares.end(), 0.0));
    // The prior of a tuple that needs most of the values is far above that of its starts.
    const double part =
        lacks_steady_
            ? 1
            : relative(promised, walk_.reward > 0 ? heaviest_ + margin_of_the_best : total_);
    if (most <= impossible) return {};
    if (extensions <= few_extensions) return std::vector(level.size(), 1.0);
    if (part < least_promise) return {};
    const double budget =
        std::min(1.0, 2 * std::sqrt(part)) * allowed(expect::walk, expect::walk_per_value);
    const double bar = bar_for(shares, [&](size_t i) { return extensions_of(level[i]); }, budget);
    for (double& share : shares) share = std::min(1.0, share / bar);
    return shares;
  }

  void extend(size_t parent, const Word* holders, double share) {
    const Node from = nodes_[parent];
    const double stands_for = from.stands_for - (share < 1 ? std::log(share) : 0);
    narrowed_.resize(words_);
    for (double at = from.value + 1 + random_.fraction() / share;
         at < static_cast<double>(values_.size()); at += 1 / share) {
      const auto value = static_cast<int>(at);
      if (walk_.failures == 0 && sets(from, values_[value].parameter)) continue;
      for (size_t word = 0; word < words_; ++word)
        narrowed_[word] = holders[word] & columns_[value * words_ + word];
      add({static_cast<int>(parent), value, prior_.with(from.shape, values_[value]),
           from.of_values + prior_.of_value(values_[value]), stands_for},
          narrowed_.data());
    }
  }

  [[nodiscard]] bool sets(const Node& node, int parameter) const {
    return node.value != unset &&
           (values_[node.value].parameter == parameter || sets(nodes_[node.parent], parameter));
  }

  [[nodiscard]] Suspect suspect_at(const Node& last, double weight) const {
    Tuple tuple;
    for (const Node* node = &last; node->value != unset; node = &nodes_[node->parent])
      tuple.push_back(values_[node->value]);
    std::ranges::sort(tuple);
    return {std::move(tuple), weight, last.rate};
  }

  /// The sample has each heavy tuple, and evenly spaced light ones.
  Suspects found() {
    const Node& best = *std::ranges::max_element(nodes_, {}, &Node::weight);
    if (best.weight <= impossible) return {};
    Suspects suspects{.best = suspect_at(best, best.weight)};
    if (walk_.reward > 0) return suspects;
    std::vector<double> weights;
    weights.reserve(nodes_.size());
    for (const Node& node : nodes_)
      weights.push_back(relative(node.weight + node.stands_for, heaviest_));
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    suspects.log_total = heaviest_ + std::log(total);
    const double size = allowed(expect::sample, expect::sample_per_value);
    const double step = std::max(1e-6 * total, bar_for(weights, [](size_t) { return 1; }, size));
    double due = random_.fraction() * step;
    for (size_t i = 0; i < nodes_.size(); ++i) {
      if (weights[i] < step && (due -= weights[i]) > 0) continue;
      if (weights[i] < step) due += step;
      suspects.sample.push_back(
          suspect_at(nodes_[i], heaviest_ + std::log(std::max(weights[i], step))));
    }
    return suspects;
  }

  const SuspectWalk& walk_;
  const Prior& prior_;
  Random& random_;
  size_t words_;
  std::vector<Word> against_;
  std::vector<Word> wanted_;
  Tuple values_;
  std::vector<Word> columns_;      ///< The holders of each value.
  std::vector<Word> unavoidable_;  ///< For each value, the passes that hold it and all later ones.
  std::vector<Firing> firings_;    ///< Of a tuple in so many passes and no wanted failure.
  std::vector<Node>& nodes_ = spare_nodes();
  std::vector<Word> holders_;  ///< Of the nodes of the latest size.
  std::vector<Word> narrowed_;
  double total_ = impossible;
  double heaviest_ = impossible;
  bool lacks_steady_ = false;  ///< Some tuple is in no pass, and none such has been found.
};

}  // namespace

void Suspects::add(Suspect whole, double added) {
  log_total = log_sum(log_total, added);
  if (added > log_total - negligible) sample.push_back({whole.tuple, added, whole.rate});
  if (whole.log_weight > best.log_weight) best = std::move(whole);
}

Suspects find_suspects(const SuspectWalk& walk, const Runs& runs, const Prior& prior,
                       Random& random) {
  return Walker(walk, runs, prior, random).run();
}

}  // namespace caffeine::fca::sleuth
