#include "importer/config/config.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "engine/support/json.hpp"
#include "engine/support/quoting.hpp"
#include "engine/support/text.hpp"
#include "importer/config/toml_value.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> command_words(std::string_view line) {
  auto words = split_words(line);
  if (!words) throw InputError("a quote in the command is never closed");
  return std::move(*words);
}

void add_algorithm(Config& config, AlgorithmEntry entry) {
  if (entry.name.empty() || entry.command.empty()) {
    throw InputError(Diagnostic{entry.place, "an algorithm needs a name and a command",
                                "for example: Ipog = \"caffeine-fca ipog\""});
  }
  std::erase_if(config.algorithms,
                [&](const AlgorithmEntry& earlier) { return earlier.name == entry.name; });
  config.algorithms.push_back(std::move(entry));
}

void read_json_algorithms(const TextFile& file, const fs::path& folder, Config& config) {
  const nlohmann::json map = parse_json(file);
  for (const auto& item : map.items()) {
    const size_t offset = file.text.find('"' + item.key() + '"');
    const Place place = place_at_offset(file, offset == std::string::npos ? 0 : offset);
    const auto words = map.is_object() && item.value().is_string()
                           ? split_words(item.value().get<std::string>())
                           : std::nullopt;
    if (!words) {
      throw InputError(
          Diagnostic{place, "expected an algorithm's name and its command, with quotes closed",
                     R"(for example: {"Ipog": "caffeine-fca ipog"})"});
    }
    add_algorithm(config,
                  {.name = item.key(), .command = *words, .folder = folder, .place = place});
  }
}

std::vector<std::string> read_command(const TomlValue& value) {
  return value.is_text() ? value.parsed(command_words) : value.texts();
}

/// One entry for each value, which stands in the command for `{option}`, or else is appended to it
/// as `--option value`.
std::vector<AlgorithmEntry> swept(const std::vector<AlgorithmEntry>& entries,
                                  const std::string& option, const TomlValue& values) {
  constexpr size_t most_variants = 1000;
  const std::vector<std::string> texts = values.texts();
  if (texts.empty() || entries.size() * texts.size() > most_variants) {
    throw InputError(Diagnostic{values.place(),
                                fmt::format("a sweep gives from 1 to {} algorithms", most_variants),
                                "for example: sweep = { confirm = [0, 1, 2] }"});
  }
  std::vector<AlgorithmEntry> variants;
  for (const AlgorithmEntry& entry : entries) {
    for (const std::string& text : texts) {
      AlgorithmEntry& variant = variants.emplace_back(entry);
      variant.name += fmt::format(":{}={}", option, text);
      for (std::string& word : variant.command) boost::replace_all(word, '{' + option + '}', text);
      if (variant.command == entry.command && !entry.command.empty())
        variant.command.insert(variant.command.end(), {"--" + option, text});
    }
  }
  return variants;
}

BriefingForm parse_briefing_form(std::string_view text) {
  const std::string word = fold_case(text);
  if (word != "full" && word != "compact")
    throw InputError(fmt::format("'{}' is not a briefing", printable(text)),
                     "write full or compact");
  return word == "full" ? BriefingForm::full : BriefingForm::compact;
}

void read_algorithms(const TomlValue& table, const fs::path& folder, Config& config) {
  for (const auto& [name, value] : table.entries()) {
    AlgorithmEntry entry{.name = name, .folder = folder, .place = value.place()};
    std::vector<std::pair<std::string, TomlValue>> sweep;
    if (value.is_table()) {
      value.read_keys(
          {{"command", [&](const TomlValue& v) { entry.command = read_command(v); }},
           {"briefing",
            [&](const TomlValue& v) { entry.briefing = v.parsed(parse_briefing_form); }},
           {"inputs", [&](const TomlValue& v) { entry.inputs = v.texts(); }},
           {"sweep", [&](const TomlValue& v) { sweep = v.entries(); }},
           {"version", [&](const TomlValue& v) { entry.version = v.text(); }}});
    } else {
      entry.command = read_command(value);
    }
    std::vector<AlgorithmEntry> variants{std::move(entry)};
    for (const auto& [option, values] : sweep) variants = swept(variants, option, values);
    for (AlgorithmEntry& variant : variants) add_algorithm(config, std::move(variant));
  }
}

void read_trace(const TomlValue& table, Config& config) {
  table.read_keys(
      {{"iterations", [&](const TomlValue& v) { config.repetition.iterations = v.positive(); }},
       {"timeout", [&](const TomlValue& v) { config.limits.timeout = v.parsed(parse_duration); }},
       {"cpu_time", [&](const TomlValue& v) { config.limits.cpu_time = v.parsed(parse_duration); }},
       {"memory", [&](const TomlValue& v) { config.limits.memory = v.parsed(parse_bytes); }},
       {"trace_limit",
        [&](const TomlValue& v) { config.limits.trace_bytes = v.parsed(parse_bytes); }},
       {"seed", [&](const TomlValue& v) { config.seed = v.whole(0, INT64_MAX); }},
       {"constraints",
        [&](const TomlValue& v) { config.repetition.modes = v.parsed(parse_modes); }},
       {"max_tests",
        [&](const TomlValue& v) { config.conditions.max_tests = v.whole(0, INT64_MAX); }},
       {"budgets",
        [&](const TomlValue& v) {
          config.budgets.clear();
          for (const TomlValue& units : v.items()) config.budgets.push_back(units.positive());
        }},
       {"start", [&](const TomlValue& v) { config.conditions.start = v.parsed(parse_start); }},
       {"jobs", [&](const TomlValue& v) { config.jobs = v.positive(); }}});
}

void read_analysis(const TomlValue& table, Config& config) {
  table.read_keys({{"baseline", [&](const TomlValue& v) { config.baseline = v.text(); }},
                   {"count_budget", [&](const TomlValue& v) {
                      config.count_budget = v.parsed(parse_count_budget);
                    }}});
}

void read_injection(const TomlValue& table, Config& config) {
  Injection& injection = config.injection.emplace();
  const auto assumptions = [](const TomlValue& v) {
    return v.here([&] { return parse_assumptions(v.texts()); });
  };
  table.read_keys(
      {{"sizes",
        [&](const TomlValue& v) {
          for (const TomlValue& size : v.items()) injection.sizes.push_back(size.positive());
        }},
       {"scenarios", [&](const TomlValue& v) { injection.scenarios = v.positive(); }},
       {"min_faults", [&](const TomlValue& v) { injection.least_faults = v.positive(); }},
       {"max_faults", [&](const TomlValue& v) { injection.most_faults = v.positive(); }},
       {"strength", [&](const TomlValue& v) { injection.strength = v.positive(); }},
       {"flaky",
        [&](const TomlValue& v) {
          injection.flaky = v.here([&] { return parse_probability(v.text(), false); });
        }},
       {"noise",
        [&](const TomlValue& v) {
          injection.noise = v.here([&] { return parse_probability(v.text(), true); });
        }},
       {"kinds", [&](const TomlValue& v) { injection.kinds = v.positive(); }},
       {"satisfy", [&](const TomlValue& v) { injection.satisfy = assumptions(v); }},
       {"violate", [&](const TomlValue& v) { injection.violate = assumptions(v); }},
       {"seed", [&](const TomlValue& v) { config.injection_seed = v.whole(0, INT64_MAX); }}});
}

/// `partition = "short"` is `--partition=short`, `exclusive = true` is `--exclusive`, and
/// `options` lists any as they are.
void read_slurm(const TomlValue& table, Config& config) {
  for (auto [name, value] : table.entries()) {
    std::ranges::replace(name, '_', '-');
    if (name == "options") {
      std::ranges::copy(read_command(value), std::back_inserter(config.slurm_options));
    } else if (value.text() == "false") {
      config.slurm_removals.push_back(name);
    } else {
      config.slurm_options.push_back(value.text() == "true" ? "--" + name
                                                            : "--" + name + "=" + value.text());
    }
  }
}

}  // namespace

void read_config(const fs::path& path, Config& config) {
  const TextFile file = read_text_file(path);
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  if (fold_case(path.extension().string()) == ".json" || trim(file.text).starts_with('{')) {
    read_json_algorithms(file, folder, config);
    return;
  }
  const auto beside = [&](const TomlValue& v) { return path.parent_path() / v.text(); };
  TomlValue::parse(file, true)
      .read_keys({
          {"database", [&](const TomlValue& v) { config.database = beside(v); }},
          {"report", [&](const TomlValue& v) { config.report = beside(v); }},
          {"models",
           [&](const TomlValue& v) {
             if (!config.models) config.models.emplace();
             std::ranges::transform(v.items(), std::back_inserter(*config.models), beside);
           }},
          {"trace", [&](const TomlValue& v) { read_trace(v, config); }},
          {"algorithms", [&](const TomlValue& v) { read_algorithms(v, folder, config); }},
          {"analysis", [&](const TomlValue& v) { read_analysis(v, config); }},
          {"inject", [&](const TomlValue& v) { read_injection(v, config); }},
          {"slurm", [&](const TomlValue& v) { read_slurm(v, config); }},
      });
}

Config project_config() {
  Config config;
  if (fs::exists(project_file)) read_config(project_file, config);
  return config;
}

Start parse_start(std::string_view word) {
  const auto found = std::ranges::find(start_names, fold_case(word));
  if (found == start_names.end())
    throw InputError(fmt::format("a run cannot start from '{}'", printable(word)),
                     "choose from none, suite, failure");
  return static_cast<Start>(found - start_names.begin());
}

std::vector<bool> parse_modes(std::string_view word) {
  const std::string mode = fold_case(word);
  if (mode == "both") return {false, true};
  if (mode == "on" || mode == "true") return {true};
  if (mode == "off" || mode == "false") return {false};
  throw InputError(fmt::format("constraints cannot be '{}'", printable(word)),
                   "choose from on, off, both");
}

uint64_t parse_count_budget(std::string_view time) {
  constexpr uint64_t steps_per_microsecond = steps_per_second / 1'000'000;
  return parse_duration(time).count() * steps_per_microsecond;
}

}  // namespace caffeine
