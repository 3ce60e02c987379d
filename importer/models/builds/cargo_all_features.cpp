#include "importer/models/builds/cargo_all_features.hpp"

#include <algorithm>

// cargo-all-features lists the features to ask Cargo for, while a test has all that are then on.
namespace caffeine::importer {
namespace {

class Exclusions {
 public:
  Exclusions(const TomlValue& table, std::span<const Implication> implications, Draft& draft,
             Source& source)
      : table_(table), draft_(draft), source_(source), enablers_(draft.model.parameters.size()) {
    for (const Implication& each : implications) enablers_[each.implied].push_back(each.feature);
  }

  void add(const std::set<std::string>& dependencies) {
    std::set<int> unasked = unasked_features(dependencies);
    std::vector<Constraint> clashes;
    for (const TomlValue& list : items_of("skip_feature_sets")) {
      const std::optional<std::set<int>> set = skipped_set(list);
      if (!set || is_repeat(*set)) continue;
      Tuple together;
      for (const int feature : *set) together.push_back({feature, 1});
      if (set->size() == 1) {
        unasked.insert(*set->begin());
      } else {
        clashes.push_back({.formula = Formula::forbid(together), .line = list.place().line});
      }
    }
    for (const int feature : features_of("always_include_features")) {
      unasked.erase(feature);
      draft_.add_constraint(Formula::is({feature, 1}), table_.place().line);
      source_.annotations.ruled_out.push_back({feature, 0});
    }
    for (const int feature : unasked) allow_only_implied(feature, unasked);
    make_set(source_.annotations.ruled_out);
    source_.annotations.structural_constraints = static_cast<int>(draft_.model.constraints.size());
    for (const Constraint& clash : clashes)
      draft_.add_constraint(clash.formula.unpack(), clash.line);
  }

 private:
  [[nodiscard]] std::vector<TomlValue> items_of(std::string_view key) const {
    const std::optional<TomlValue> list = entry_of(table_, key);
    return list ? list->items() : std::vector<TomlValue>();
  }

  /// Lists often name what is no feature any more. cargo-all-features passes over that too.
  [[nodiscard]] std::optional<int> feature_of(const TomlValue& item) const {
    return draft_.find_parameter(item.text());
  }

  [[nodiscard]] std::set<int> features_of(std::string_view key) const {
    std::set<int> features;
    for (const TomlValue& item : items_of(key)) {
      if (const std::optional<int> feature = feature_of(item)) features.insert(*feature);
    }
    return features;
  }

  /// Nothing if no test can have it.
  [[nodiscard]] std::optional<std::set<int>> skipped_set(const TomlValue& list) const {
    std::set<int> set;
    for (const TomlValue& item : list.items()) {
      const std::optional<int> feature = feature_of(item);
      if (!feature) return std::nullopt;
      set.insert(*feature);
    }
    return set.empty() ? std::nullopt : std::optional(set);
  }

  [[nodiscard]] std::set<int> unasked_features(const std::set<std::string>& dependencies) const {
    const std::optional<TomlValue> skips = entry_of(table_, "skip_optional_dependencies");
    const bool skips_dependencies = skips && skips->text() == "true";
    const bool has_allowlist = !items_of("allowlist").empty();
    const std::set<int> wanted = features_of(has_allowlist ? "allowlist" : "extra_features");
    std::set<int> unasked = features_of("denylist");
    for (int feature = 0; feature < std::ssize(enablers_); ++feature) {
      const std::string& name = draft_.model.parameters[feature].name;
      const bool is_passed_over = has_allowlist || name.starts_with("__") ||
                                  (skips_dependencies && dependencies.contains(name));
      if (is_passed_over && !wanted.contains(feature)) unasked.insert(feature);
    }
    return unasked;
  }

  /// The others that turn it on, directly or not.
  [[nodiscard]] std::set<int> enablers_of(int feature) const {
    std::set<int> found;
    for (std::vector<int> open{feature}; !open.empty();) {
      const int next = open.back();
      open.pop_back();
      for (const int other : enablers_[next]) {
        if (other != feature && found.insert(other).second) open.push_back(other);
      }
    }
    return found;
  }

  /// Whether one of its features implies another. The same build is then made without asking for
  /// that other, so the set is skipped only to save time.
  [[nodiscard]] bool is_repeat(const std::set<int>& set) const {
    return std::ranges::any_of(set, [&](int feature) {
      return std::ranges::any_of(enablers_of(feature),
                                 [&](int other) { return set.contains(other); });
    });
  }

  void allow_only_implied(int feature, const std::set<int>& unasked) {
    std::vector<Formula> reasons{Formula::is({feature, 0})};
    for (const int other : enablers_of(feature)) {
      if (!unasked.contains(other)) reasons.push_back(Formula::is({other, 1}));
    }
    if (reasons.size() == 1) source_.annotations.ruled_out.push_back({feature, 1});
    draft_.add_constraint(Formula::connect(Formula::Connective::disjunction, std::move(reasons)),
                          table_.place().line);
  }

  const TomlValue& table_;
  Draft& draft_;
  Source& source_;
  std::vector<std::vector<int>> enablers_;  ///< For each feature, those that list it.
};

}  // namespace

void add_exclusions(const TomlValue& table, std::span<const Implication> implications,
                    const std::set<std::string>& dependencies, Draft& draft, Source& source) {
  Exclusions(table, implications, draft, source).add(dependencies);
}

}  // namespace caffeine::importer
