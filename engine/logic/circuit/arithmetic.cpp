#include "engine/logic/circuit/arithmetic.hpp"

#include <cmath>
#include <limits>
#include <map>
#include <string>
#include <unordered_map>

namespace caffeine {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// Holds every value that a term can take. Rounding is monotonic, so the ends are exact.
struct Bounds {
  double least = not_a_number;
  double most = not_a_number;
  bool single = false;  ///< Exactly one value, which may be infinite or not a number.

  static Bounds of(double value) { return {value, value, true}; }
  [[nodiscard]] bool finite() const { return std::isfinite(least) && std::isfinite(most); }
};

Bounds combine(Bounds a, char sign, Bounds b) {
  if (a.single && b.single) return Bounds::of(apply(a.least, sign, b.least));
  const bool may_divide_by_zero = sign == '/' && b.least <= 0 && b.most >= 0;
  if (!a.finite() || !b.finite() || sign == '%' || may_divide_by_zero) return {};
  const auto [least, most] =
      std::minmax({apply(a.least, sign, b.least), apply(a.least, sign, b.most),
                   apply(a.most, sign, b.least), apply(a.most, sign, b.most)});
  return {least, most};
}

std::optional<bool> decide(Bounds a, Relation relation, Bounds b) {
  if (!(a.single && b.single)) {
    if (!a.finite() || !b.finite()) return std::nullopt;
    const bool is_order = relation != Relation::equal && relation != Relation::unequal;
    const bool apart = a.most < b.least || b.most < a.least;
    const bool ends_agree = holds(a.least, relation, b.most) == holds(a.most, relation, b.least);
    if (!(is_order ? ends_agree : apart)) return std::nullopt;
  }
  return holds(a.least, relation, b.most);
}

std::optional<int> first_parameter(std::span<const Term> terms) {
  for (const Term& term : terms) {
    if (term.kind == Term::Form::parameter) return term.parameter;
    if (const auto found = first_parameter(term.operands)) return found;
  }
  return std::nullopt;
}

/// The term with a number for the parameter, and each chain's leading numbers folded.
Term substituted(const Term& term, int parameter, double number) {
  if (term.kind == Term::Form::parameter && term.parameter == parameter)
    return Term::constant(number);
  if (term.kind != Term::Form::chain) return term;
  std::vector<Term> operands{substituted(term.operands[0], parameter, number)};
  std::string operators;
  for (size_t i = 1; i < term.operands.size(); ++i) {
    Term next = substituted(term.operands[i], parameter, number);
    if (operators.empty() && operands[0].kind == Term::Form::number &&
        next.kind == Term::Form::number) {
      operands[0].number = apply(operands[0].number, term.operators[i - 1], next.number);
    } else {
      operators += term.operators[i - 1];
      operands.push_back(std::move(next));
    }
  }
  return Term::chain(std::move(operands), std::move(operators));
}

void append_key(std::span<const Term> terms, std::string& key) {
  for (const Term& term : terms) {
    key += static_cast<char>(term.kind);
    const double payload = term.kind == Term::Form::number ? term.number : term.parameter;
    key.append(reinterpret_cast<const char*>(&payload), sizeof payload);
    key.append(term.operators).append("(");
    append_key(term.operands, key);
    key += ')';
  }
}

class Diagram {
 public:
  Diagram(Circuit& circuit, std::span<const Parameter> parameters, Relation relation)
      : circuit_(circuit), parameters_(parameters), relation_(relation) {}

  Node build(std::span<const Term> sides, int depth) {
    const auto parameter = first_parameter(sides);
    if (!parameter) return *decided(sides, {}) ? always : never;
    std::string key;
    append_key(sides, key);
    circuit_.spend(key.size() + 50);
    if (const auto known = built_.find(key); known != built_.end()) return known->second;
    const Node node = halve(sides, {*parameter, 0, parameters_[*parameter].size}, depth);
    constexpr size_t most_key_bytes = size_t{200} << 20;
    if ((key_bytes_ += key.size() + 100) > most_key_bytes) throw WorkBudgetExceeded();
    built_.emplace(std::move(key), node);
    return node;
  }

 private:
  /// The values `first` up to `end` of one parameter.
  struct Slice {
    int parameter = -1;
    int first = 0;
    int end = 0;
  };

  /// Agrees with the comparison wherever the parameter is within the slice.
  Node halve(std::span<const Term> sides, Slice slice, int depth) {
    constexpr int deepest = 4000;  // Every later walk over the diagram recurses this far.
    if (depth > deepest) throw WorkBudgetExceeded();
    if (const auto truth = decided(sides, slice)) return *truth ? always : never;
    const auto [parameter, first, end] = slice;
    if (end - first == 1) {
      const double number = bounds(slice).least;
      const std::vector<Term> rest{substituted(sides[0], parameter, number),
                                   substituted(sides[1], parameter, number)};
      return build(rest, depth + 1);
    }
    const int middle = first + (end - first) / 2;
    const Node low = halve(sides, {parameter, first, middle}, depth + 1);
    const Node high = halve(sides, {parameter, middle, end}, depth + 1);
    return circuit_.choice(circuit_.member(parameter, ValueSet::range(0, middle)), low, high);
  }

  std::optional<bool> decided(std::span<const Term> sides, Slice slice) {
    return decide(bounds(sides[0], slice), relation_, bounds(sides[1], slice));
  }

  Bounds bounds(const Term& term, Slice slice) {
    circuit_.spend(2);
    if (term.kind == Term::Form::number) return Bounds::of(term.number);
    if (term.kind == Term::Form::parameter) {
      if (term.parameter == slice.parameter) return bounds(slice);
      const auto [whole, is_new] = whole_bounds_.try_emplace(term.parameter);
      if (is_new) whole->second = bounds({term.parameter, 0, parameters_[term.parameter].size});
      return whole->second;
    }
    Bounds result = bounds(term.operands[0], slice);
    for (size_t i = 1; i < term.operands.size(); ++i) {
      result = combine(result, term.operators[i - 1], bounds(term.operands[i], slice));
    }
    return result;
  }

  [[nodiscard]] Bounds bounds(Slice slice) const {
    const Parameter& parameter = parameters_[slice.parameter];
    const auto number = [&](int value) { return parameter.number(value).value_or(not_a_number); };
    if (slice.end - slice.first == 1) return Bounds::of(number(slice.first));
    const auto [least, most] = std::minmax({number(slice.first), number(slice.end - 1)});
    Bounds result{least, most};
    for (int value = slice.first; parameter.kind == Parameter::Type::list && value < slice.end;
         ++value) {
      circuit_.spend(3);
      const double next = number(value);
      if (std::isnan(next)) return {};
      result = {std::min(result.least, next), std::max(result.most, next)};
    }
    return result;
  }

  Circuit& circuit_;
  std::span<const Parameter> parameters_;
  Relation relation_;
  std::unordered_map<std::string, Node> built_;
  std::map<int, Bounds> whole_bounds_;
  size_t key_bytes_ = 0;
};

}  // namespace

Node lower_comparison(Circuit& circuit, std::span<const Parameter> parameters,
                      const Formula& comparison) {
  return Diagram(circuit, parameters, comparison.relation).build(comparison.terms, 0);
}

int outermost_parameter(const Circuit& circuit, Node node) {
  std::vector<Node> queue{node};
  size_t next = 0;
  for (; !circuit.is_atom(queue[next]); ++next) {
    const std::span<const Node> inputs = circuit.inputs(queue[next]);
    queue.insert(queue.end(), inputs.begin(), inputs.end());
    constexpr size_t most_queued = 1000;
    if (queue.size() > most_queued) return circuit.support(node).front();
  }
  return circuit.support(queue[next]).front();
}

}  // namespace caffeine
