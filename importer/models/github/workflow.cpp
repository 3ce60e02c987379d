// The valid tests are the jobs that MatrixBuilder.cs of GitHub's runner makes: the combinations of
// the lists, less those that `exclude` matches. An entry of `include` adds its other keys to the
// combinations that it matches, and is a job of its own if there are none.

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <ranges>

#include "engine/logic/circuit/lowering.hpp"
#include "engine/logic/circuit/solver.hpp"
#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"
#include "importer/models/common/draft.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/github/matrix.hpp"

namespace caffeine::importer {
namespace {

Formula each_of(std::vector<Formula> operands) {
  return Formula::connect(Formula::Connective::conjunction, std::move(operands));
}

Formula one_of(std::vector<Formula> operands) {
  return Formula::connect(Formula::Connective::disjunction, std::move(operands));
}

/// A key of the matrix, which becomes a parameter.
struct MatrixKey {
  WrittenName name;
  std::vector<const MatrixValue*>
      listed;  ///< Its first values. None if only `include` has the key.
  std::vector<std::string> names;
  std::vector<std::string> json;

  /// Adds the value if it is new. A job that lacks the key has a value without a name.
  int position_of(const MatrixValue* value) {
    const std::string wanted = value ? value->name() : "";
    const int position = static_cast<int>(std::ranges::find(names, wanted) - names.begin());
    if (position == std::ssize(names)) {
      names.push_back(wanted);
      json.push_back(value ? value->json() : "");
    }
    return position;
  }
};

class MatrixModel {
 public:
  explicit MatrixModel(Source& source)
      : source_(source), draft_(source), matrix_(read_matrix(source)) {}

  Model build() {
    if (matrix_.type != MatrixValue::Type::object)
      source_.fail(matrix_.offset, "a matrix has keys, each with a list");
    for (const MatrixValue& list : matrix_.members) {
      if (list.key != "include" && list.key != "exclude") add_list(list);
    }
    lists_ = static_cast<int>(keys_.size());
    for (const MatrixValue& entry : entries_of("exclude")) add_exclusion(entry);
    for (const MatrixValue& entry : entries_of("include")) add_inclusion(entry);
    if (keys_.empty()) source_.fail(matrix_.offset, "this matrix has no values");
    add_constraints();
    for (MatrixKey& key : keys_) {
      draft_.add_parameter(Parameter::list(key.name.text, std::move(key.names)), key.name.offset);
      source_.annotations.json_values.push_back(std::move(key.json));
    }
    add_seeds();
    return draft_.finish();
  }

 private:
  /// An entry of `include` or `exclude`.
  struct Filter {
    const MatrixValue* entry = nullptr;
    Formula matches;  ///< Among the combinations of the lists.
    Test example;  ///< For `include`: the values that it names, in a combination that it matches.
  };

  [[nodiscard]] std::span<const MatrixValue> entries_of(const std::string& key) const {
    constexpr int most_entries = 1000;
    const auto list = std::ranges::find(matrix_.members, key, &MatrixValue::key);
    if (list == matrix_.members.end() || list->type == MatrixValue::Type::null) return {};
    if (std::ssize(list->members) > most_entries)
      source_.refuse(list->offset, "this has more entries than", most_entries);
    if (list->type != MatrixValue::Type::list)
      source_.fail(list->offset, shown(key) + " needs a list");
    for (const MatrixValue& entry : list->members) {
      if (entry.type != MatrixValue::Type::object || entry.members.empty())
        source_.fail(entry.offset, fmt::format("an entry of '{}' needs keys and values", key),
                     "as in: - os: windows-latest");
    }
    return list->members;
  }

  [[nodiscard]] int key_position(const std::string& name) const {
    const auto folded = [](const MatrixKey& key) { return fold_case(key.name.text); };
    return static_cast<int>(std::ranges::find(keys_, fold_case(name), folded) - keys_.begin());
  }

  int key_for(const MatrixValue& member) {
    constexpr int most_keys = 1000;
    const int position = key_position(member.key);
    if (position == most_keys)
      source_.refuse(member.offset, "the matrix has more keys than", most_keys);
    if (position == std::ssize(keys_)) keys_.push_back({{member.key, member.offset}});
    return position;
  }

  void add_list(const MatrixValue& list) {
    if (list.type != MatrixValue::Type::list || list.members.empty())
      source_.fail(list.offset, shown(list.key) + " needs a list of values",
                   "write them in square brackets");
    MatrixKey& key = keys_[key_for(list)];
    for (const MatrixValue& value : list.members) {
      if (key.position_of(&value) == std::ssize(key.listed)) key.listed.push_back(&value);
    }
  }

  [[nodiscard]] Filter filter_of(const MatrixValue& entry) const {
    std::vector<Formula> demands;
    for (const MatrixValue& member : entry.members) {
      const int key = key_position(member.key);
      if (key >= lists_) continue;
      std::vector<int> values;
      for (int value = 0; value < std::ssize(keys_[key].listed); ++value) {
        if (keys_[key].listed[value]->matches(member)) values.push_back(value);
      }
      demands.push_back(Formula::member(key, ValueSet::of(std::move(values))));
    }
    return {&entry, each_of(std::move(demands))};
  }

  void add_exclusion(const MatrixValue& entry) {
    for (const MatrixValue& member : entry.members) {
      if (key_position(member.key) < lists_) continue;
      std::vector<std::string> names;
      names.reserve(keys_.size());
      for (const MatrixKey& key : keys_) names.push_back(key.name.text);
      source_.fail(member.offset, "the matrix has no list " + shown(member.key),
                   suggest(member.key, names));
    }
    exclusions_.push_back(filter_of(entry));
  }

  /// One that is not excluded.
  [[nodiscard]] std::optional<Test> combination_where(const Formula& condition) const {
    if (lists_ == 0) return std::nullopt;
    std::vector<Formula> demands{condition};
    for (const Filter& exclusion : exclusions_)
      demands.push_back(Formula::negate(exclusion.matches));
    std::vector<int> sizes(lists_);
    for (int key = 0; key < lists_; ++key) sizes[key] = static_cast<int>(keys_[key].listed.size());
    Circuit circuit(sizes);
    const Node node = lower(circuit, {}, each_of(std::move(demands)));
    Solver solver(circuit, {&node, 1});
    solver.require(node);
    if (!solver.solve({})) return std::nullopt;
    Test test(lists_);
    for (int key = 0; key < lists_; ++key) test[key] = solver.value(key);
    return test;
  }

  void add_inclusion(const MatrixValue& entry) {
    for (const MatrixValue& member : entry.members) key_for(member);
    Filter filter = filter_of(entry);
    if (std::optional<Test> example = combination_where(filter.matches)) {
      filter.example = std::move(*example);
      extensions_.push_back(std::move(filter));
    } else {
      additions_.push_back(&entry);
    }
  }

  /// In a combination, a key without a list has the value of the last entry that matches.
  Formula extension_of(int key) {
    std::map<int, std::vector<Formula>> reasons;
    std::vector<Formula> later;
    for (const Filter& filter : std::views::reverse(extensions_)) {
      const MatrixValue* value = filter.entry->find(keys_[key].name.text);
      if (value == nullptr) continue;
      Formula wins = each_of({filter.matches, Formula::negate(one_of(later))});
      later.push_back(filter.matches);
      if (combination_where(wins))
        reasons[keys_[key].position_of(value)].push_back(std::move(wins));
    }
    const Formula lacks = Formula::negate(one_of(later));
    if (combination_where(lacks)) reasons[keys_[key].position_of(nullptr)].push_back(lacks);
    std::vector<Formula> cases;
    cases.reserve(reasons.size());
    for (auto& [value, own] : reasons)
      cases.push_back(each_of({Formula::is({key, value}), one_of(std::move(own))}));
    return one_of(std::move(cases));
  }

  void add_constraints() {
    std::vector<Formula> of_combinations;
    for (int key = 0; key < std::ssize(keys_); ++key) {
      const int listed = static_cast<int>(keys_[key].listed.size());
      of_combinations.push_back(key < lists_ ? Formula::member(key, ValueSet::range(0, listed))
                                             : extension_of(key));
    }
    std::vector<Formula> added;
    for (const MatrixValue* entry : additions_) {
      Tuple job;
      for (int key = 0; key < std::ssize(keys_); ++key)
        job.push_back({key, keys_[key].position_of(entry->find(keys_[key].name.text))});
      added.push_back(Formula::negate(Formula::forbid(job)));
      seeds_.push_back(to_partial_test(job, keys_.size()));
    }
    if (!added.empty() || lists_ < std::ssize(keys_)) {
      draft_.add_constraint(one_of({each_of(std::move(of_combinations)), one_of(added)}),
                            source_.line_at(entries_of("include").front().offset),
                            WrittenName{"include"});
      source_.annotations.structural_constraints = 1;
    }
    for (const Filter& exclusion : exclusions_) {
      std::vector<Formula> allowed{Formula::negate(exclusion.matches)};
      for (size_t job = 0; job < added.size(); ++job) {
        if (holds(exclusion.matches, {}, seeds_[job])) allowed.push_back(added[job]);
      }
      draft_.add_constraint(one_of(std::move(allowed)), source_.line_at(exclusion.entry->offset));
    }
  }

  /// Each job that `include` adds, and each combination that it singles out. Any suite has a job
  /// for an entry that names one value.
  void add_seeds() {
    for (const Filter& filter : extensions_) {
      Test seed(keys_.size(), unset);
      const std::vector<int> named = parameters_in(filter.matches);
      for (const int key : named) seed[key] = filter.example[key];
      if (named.size() > 1) seeds_.push_back(std::move(seed));
    }
    std::vector<Test>& seeds = draft_.model.hints.seeds;
    for (Test& seed : seeds_) {
      if (std::ranges::count(seeds, seed) == 0) seeds.push_back(std::move(seed));
    }
  }

  Source& source_;
  Draft draft_;
  MatrixValue matrix_;
  std::vector<MatrixKey> keys_;
  int lists_ = 0;  ///< So many of the first keys have a list.
  std::vector<Filter> exclusions_;
  std::vector<Filter> extensions_;
  std::vector<const MatrixValue*> additions_;
  std::vector<Test> seeds_;  ///< The additions come first.
};

}  // namespace

bool looks_like_workflow(std::string_view text) {
  static const Regex jobs(R"((?m)^jobs:\h*(?:[#{]|\r?$))");
  return jobs.find(text).has_value() && text.find("matrix") != std::string_view::npos;
}

Model read_workflow(Source& source) {
  Model model = MatrixModel(source).build();
  if (!source.options.job.empty())
    model.name =
        valid_utf8(std::filesystem::path(source.name()).stem().string() + '-' + source.options.job);
  return model;
}

}  // namespace caffeine::importer
