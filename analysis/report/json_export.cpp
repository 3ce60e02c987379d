#include "analysis/report/json_export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "analysis/metrics/scorer.hpp"
#include "analysis/statistics/group_means.hpp"
#include "engine/support/json.hpp"
#include "engine/support/version.hpp"

namespace caffeine {
namespace {

// In the order of their enumerations.
constexpr std::array level_names{"run", "model", "scenario", "trace"};
constexpr std::array better_names{"neither", "higher", "lower"};
constexpr std::array unit_names{"text",  "number",       "big_count", "flag",
                                "share", "milliseconds", "bytes"};

constexpr size_t kib = 1024;
constexpr size_t mib = kib * kib;

/// Of a longer trace only the start is read, so its found FICs are unknown.
constexpr size_t longest_read = 64 * mib;

/// The bytes that the parts of one run's details may take.
struct Room {
  size_t fics;  ///< For each of the two lists.
  size_t dialogue;
  size_t log;

  static Room shared_by(size_t runs) {
    runs = std::max<size_t>(runs, 1);
    return {std::min(8 * kib, 24 * mib / runs), std::min(32 * kib, 16 * mib / runs),
            std::min(4 * kib, 4 * mib / runs)};
  }
};

Json declaration(const Column& column) {
  Json declared{{"name", column.name},
                {"description", column.description},
                {"level", level_names.at(static_cast<size_t>(column.level))},
                {"better", better_names.at(static_cast<size_t>(column.better))},
                {"unit", unit_names.at(static_cast<size_t>(column.unit))}};
  if (!column.cases.front().empty()) declared["cases"] = column.cases;
  return declared;
}

void write_rows(const TextSink& write, const Results& results) {
  std::vector<std::string> keys;
  for (const Column& column : results.columns())
    keys.push_back((keys.empty() ? "{" : ",") + to_text(column.name) + ':');
  const char* separator = "\n";
  results.for_each_row([&](const Row& row) {
    std::string line = std::exchange(separator, ",\n");
    for (size_t i = 0; i < keys.size(); ++i) {
      const Value& value = row.values[i];
      line += keys[i];
      if (const auto* text = std::get_if<std::string>(&value)) {
        line += to_text(*text);
      } else {
        line += std::holds_alternative<double>(value) ? to_string(value) : "null";
      }
    }
    write(line + '}');
  });
}

/// The first of the tuples, each as an object from parameter name to value name.
Json named(const Model& model, std::span<const Tuple> tuples, size_t room) {
  Json list = Json::array();
  size_t used = 0;
  for (const Tuple& tuple : tuples) {
    Json settings = Json::object();
    used += 2;
    for (const auto [position, value] : tuple) {
      const Parameter& parameter = model.parameters.at(position);
      const std::string name = parameter.value_name(value);
      used += parameter.name.size() + name.size() + 6;
      if (used > room) return list;
      settings[parameter.name] = name;
    }
    list.push_back(std::move(settings));
  }
  return list;
}

/// Without repeats, the real ones first.
std::vector<Tuple> found_fics(std::string_view transcript, std::span<const int> sizes,
                              std::span<const Tuple> real) {
  std::vector<Tuple> found = final_answer(transcript, sizes).fics;
  make_set(found);
  std::ranges::stable_partition(
      found, [&](const Tuple& fic) { return std::ranges::binary_search(real, fic); });
  return found;
}

/// Whole lines from both ends: the opening suite says least about what an algorithm does.
Json excerpt(std::string_view transcript, bool is_whole, size_t room) {
  std::string_view head = transcript;
  std::string_view tail;
  if (transcript.size() > room) {
    head = transcript.substr(0, transcript.rfind('\n', room / 3) + 1);
    const size_t cut = transcript.find('\n', transcript.size() - (room - head.size()) - 1);
    if (is_whole && cut != std::string_view::npos) tail = transcript.substr(cut + 1);
  }
  const std::string_view middle =
      transcript.substr(head.size(), transcript.size() - head.size() - tail.size());
  return {{"head", head},
          {"omitted", is_whole ? Json(std::ranges::count(middle, '\n')) : Json()},
          {"tail", tail}};
}

/// Keeps the last model and problem, which neighbouring slots share.
class DetailsReader {
 public:
  DetailsReader(const Archive& archive, Room room) : archive_(archive), room_(room) {}

  std::string details_of(const Slot& slot, const Run& run) {
    const bool new_model = !model_ || model_->name != slot.model;
    if (new_model) model_ = archive_.model(slot.model);
    if (new_model || problem_ != run.problem) {
      problem_ = run.problem;
      sizes_ = sizes_of(*model_);
      const Problem problem = archive_.problem(problem_);
      real_ = real_fics(problem);
      real_count_ = problem.knows_its_fics() ? Json(real_.size()) : Json();
      named_real_ = named(*model_, real_, room_.fics);
    }
    const bool is_whole = run.status.trace_bytes <= longest_read;
    const std::string transcript =
        archive_.transcript(run.id, is_whole ? SIZE_MAX : room_.dialogue);
    const std::vector<Tuple> found = found_fics(transcript, sizes_, real_);
    const std::string log = archive_.log(run.id);
    return to_text({{"run", run.id},
                    {"real", named_real_},
                    {"real_count", real_count_},
                    {"found", named(*model_, found, room_.fics)},
                    {"found_count", is_whole ? Json(found.size()) : Json()},
                    {"dialogue", excerpt(transcript, is_whole, room_.dialogue)},
                    {"log", log.substr(log.size() - std::min(log.size(), room_.log))}});
  }

 private:
  const Archive& archive_;
  Room room_;
  std::optional<Model> model_;
  std::string problem_;
  std::vector<int> sizes_;
  std::vector<Tuple> real_;
  Json named_real_;
  Json real_count_;
};

/// What the indices in a dialogue stand for, as far as there is room.
Json names_in(const Model& model, size_t room) {
  constexpr int most_named_values = 1000;
  Json parameters = Json::array();
  size_t used = 0;
  for (const Parameter& parameter : model.parameters) {
    std::vector<std::string> values;
    for (int i = 0; i < std::min(parameter.size, most_named_values); ++i)
      used += values.emplace_back(parameter.value_name(i)).size() + 3;
    used += parameter.name.size() + 24;
    if (used > room) break;
    parameters.push_back({{"name", parameter.name}, {"values", values}});
  }
  return {{"name", model.name}, {"parameters", parameters}};
}

Json to_json(const StudySize& study_size) {
  return {{"runs", study_size.runs},
          {"missing", study_size.missing},
          {"missing_by_algorithm", study_size.missing_by_algorithm}};
}

Json to_json(const ViewDefaults& defaults, std::span<const std::string> algorithms) {
  const bool has_runs = std::ranges::count(algorithms, defaults.baseline) > 0;
  const size_t baseline = find_baseline(algorithms, has_runs ? defaults.baseline : std::nullopt);
  return {{"baseline", algorithms.empty() ? Json() : Json(algorithms[baseline])},
          {"failed", defaults.failed == Failed::zero ? "zero" : "skip"}};
}

/// All up to the last row.
void write_opening(const TextSink& write, const Results& results, const ViewDefaults& defaults) {
  Json columns = Json::array();
  for (const Column& column : results.columns()) columns.push_back(declaration(column));
  write(fmt::format(R"({{"caffeine":{},"defaults":{},"study":{},"columns":{},"rows":[)",
                    to_text(version()), to_text(to_json(defaults, results.algorithms())),
                    to_text(to_json(results.study_size())), to_text(columns)));
  write_rows(write, results);
}

void write_curves(const TextSink& write, const Results& results) {
  const char* separator = "\n";
  results.for_each_run([&](const ScoredRun& entry) {
    write(
        fmt::format("{}{}", std::exchange(separator, ",\n"), answer_steps(entry).value_or("null")));
  });
}

}  // namespace

void write_json_rows(const TextSink& write, const Results& results, const ViewDefaults& defaults) {
  write_opening(write, results, defaults);
  write("\n]}\n");
}

void write_json(const TextSink& write, const Results& results, const Archive& archive,
                const ViewDefaults& defaults) {
  write_opening(write, results, defaults);
  write("\n],\"curves\":[");
  write_curves(write, results);

  write("\n],\"details\":[");
  DetailsReader reader(archive, Room::shared_by(results.size()));
  std::set<std::string> models;
  const char* separator = "\n";
  results.for_each_run([&](const ScoredRun& entry) {
    models.insert(entry.slot.model);
    write(std::exchange(separator, ",\n") + reader.details_of(entry.slot, entry.run));
  });

  write("\n],\"models\":[");
  separator = "\n";
  for (const std::string& name : models) {
    write(std::exchange(separator, ",\n") +
          to_text(names_in(archive.model(name), 8 * mib / models.size())));
  }
  write("\n]}\n");
}

std::string run_details_json(const Slot& slot, const Run& run, const Archive& archive) {
  return DetailsReader(archive, {mib, 16 * mib, mib}).details_of(slot, run);
}

}  // namespace caffeine
