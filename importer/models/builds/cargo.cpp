// A Rust package's features, as the Cargo Book's chapter "Features" describes them.

#include <fmt/core.h>

#include <map>
#include <set>

#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"
#include "importer/config/toml_value.hpp"
#include "importer/models/builds/cargo_all_features.hpp"
#include "importer/models/common/draft.hpp"
#include "importer/models/common/formats.hpp"

namespace caffeine::importer {
namespace {

/// What each feature lists.
using Features = std::map<std::string, std::vector<TomlValue>>;

void find_optional_dependencies(const TomlValue& table, std::set<std::string>& names) {
  const auto for_builds = entry_of(table, "build-dependencies");
  for (const auto& dependencies :
       {entry_of(table, "dependencies"),
        for_builds ? for_builds : entry_of(table, "build_dependencies")}) {
    if (!dependencies) continue;
    for (const auto& [name, dependency] : dependencies->entries()) {
      const auto optional = entry_of(dependency, "optional");
      if (optional && optional->text() == "true") names.insert(name);
    }
  }
}

/// An optional dependency is a feature too, unless some feature names it with `dep:`.
Features features_of(const TomlValue& manifest, std::set<std::string> optional) {
  Features features;
  if (const auto table = entry_of(manifest, "features")) {
    for (const auto& [name, list] : table->entries()) {
      for (const TomlValue& item : features[name] = list.items()) {
        if (item.text().starts_with("dep:")) optional.erase(item.text().substr(4));
      }
    }
  }
  for (const std::string& name : optional) features.try_emplace(name);
  return features;
}

/// `serde/std` enables the feature `serde` if that is an optional dependency; `serde?/std` does
/// not.
std::vector<Implication> implications_of(const Features& features,
                                         const std::set<std::string>& optional,
                                         const Draft& draft) {
  std::vector<Implication> implications;
  for (const auto& [name, items] : features) {
    for (const TomlValue& item : items) {
      const std::string text = item.text();
      const std::string implied = text.substr(0, text.find('/'));
      if (text.starts_with("dep:") || (implied != text && !optional.contains(implied))) continue;
      if (const std::optional<int> other = draft.find_parameter(implied)) {
        if (implied != name)
          implications.push_back({*draft.find_parameter(name), *other, item.place().line});
      } else if (implied == text) {
        throw InputError(Diagnostic{item.place(),
                                    fmt::format("no feature is called {}", shown(text)),
                                    draft.suggest_parameter(text)});
      }
    }
  }
  return implications;
}

/// The features that only stand for an optional dependency.
std::set<std::string> dependency_features(const Features& features,
                                          const std::set<std::string>& optional) {
  std::set<std::string> names;
  for (const auto& [name, items] : features) {
    if (items.empty() ? optional.contains(name)
                      : items.size() == 1 && items[0].text() == "dep:" + name)
      names.insert(name);
  }
  return names;
}

}  // namespace

bool looks_like_cargo(std::string_view text) {
  static const Regex header(R"((?m)^\h*\[\h*(?:package|features|workspace)\h*\]\h*(?:#|\r?$))");
  return header.find(text).has_value();
}

Model read_cargo(Source& source) {
  const TomlValue manifest = TomlValue::parse(source.file());
  std::set<std::string> optional;
  find_optional_dependencies(manifest, optional);
  // Cargo passes over `dep/feature` on a platform that lacks the dependency, so one that only some
  // platforms have implies nothing.
  std::set<std::string> on_any_platform = optional;
  if (const auto targets = entry_of(manifest, "target")) {
    for (const auto& [platform, tables] : targets->entries())
      find_optional_dependencies(tables, on_any_platform);
  }
  Features features = features_of(manifest, on_any_platform);

  // `default` only stands for others, unless a feature asks for it.
  const auto lists_default = [](const Features::value_type& feature) {
    return std::ranges::count(feature.second, "default", &TomlValue::text) > 0;
  };
  if (std::ranges::none_of(features, lists_default)) features.erase("default");
  if (features.empty()) {
    source.fail(Source::nowhere, "this manifest has no features to choose from",
                entry_of(manifest, "workspace")
                    ? "name the Cargo.toml of one of the workspace's members"
                    : "");
  }

  Draft draft(source);
  if (const auto name = entry_of(entry_of(manifest, "package"), "name"))
    draft.model.name = name->text();
  for (const auto& [name, items] : features)
    draft.add_parameter(Parameter::boolean(name), Source::nowhere);
  const std::vector<Implication> implications = implications_of(features, optional, draft);
  if (const auto table =
          entry_of(entry_of(entry_of(manifest, "package"), "metadata"), "cargo-all-features"))
    add_exclusions(*table, implications, dependency_features(features, on_any_platform), draft,
                   source);
  for (const auto& [feature, implied, line] : implications) {
    Tuple broken{{feature, 1}, {implied, 0}};
    std::ranges::sort(broken);
    draft.add_constraint(Formula::forbid(broken), line);
  }
  return draft.finish();
}

}  // namespace caffeine::importer
