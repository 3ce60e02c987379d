#include "engine/slurm/sbatch_options.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "engine/support/text.hpp"

namespace caffeine {

std::optional<std::string> SbatchOptions::value(std::string_view name) const {
  static const std::map<std::string_view, std::string_view> short_forms{
      {"clusters", "-M"}, {"cpus-per-task", "-c"}, {"error", "-e"},
      {"output", "-o"},   {"partition", "-p"},     {"time", "-t"}};
  const std::string long_form = "--" + std::string(name);
  const auto short_form = short_forms.find(name);
  std::optional<std::string> found;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool is_short = short_form != short_forms.end() && word.starts_with(short_form->second);
    if (word.starts_with(long_form + '=')) {
      found = word.substr(long_form.size() + 1);
    } else if (is_short && word.size() > 2) {
      found = word.substr(2);
    } else if ((is_short || word == long_form) && i + 1 < words.size()) {
      found = words[++i];
    }
  }
  return found;
}

bool SbatchOptions::removes(std::string_view name) const {
  return std::ranges::find(removals, name) != removals.end();
}

std::string SbatchOptions::partitions() const {
  return environment_value("SBATCH_PARTITION").value_or(value("partition").value_or(""));
}

std::string SbatchOptions::clusters() const {
  for (const auto& choice :
       {environment_value("SLURM_CLUSTERS"), environment_value("SBATCH_CLUSTERS"),
        value("clusters"), value("cluster")}) {
    if (choice) return *choice;
  }
  return "";
}

std::optional<std::string> environment_value(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

std::optional<std::chrono::minutes> parse_time_limit(std::string_view text) {
  using namespace std::chrono;
  const size_t dash = text.find('-');
  const bool has_days = dash != std::string_view::npos;
  std::vector<std::string_view> fields = split(has_days ? text.substr(dash + 1) : text, ':');
  if (fields.size() > 3) return std::nullopt;
  if (!has_days && fields.size() < 3) fields.insert(fields.begin(), "0");  // Minutes come first.
  fields.insert(fields.begin(), has_days ? text.substr(0, dash) : "0");
  constexpr std::array<seconds, 4> units{days(1), hours(1), minutes(1), seconds(1)};
  seconds limit{};
  for (size_t i = 0; i < fields.size(); ++i) {
    const std::optional<int64_t> amount = parse_integer(fields[i]);
    if (!amount || *amount < 0 || *amount > INT32_MAX) return std::nullopt;
    limit += *amount * units.at(i);
  }
  return limit > seconds() ? std::optional(ceil<minutes>(limit)) : std::nullopt;
}

}  // namespace caffeine
