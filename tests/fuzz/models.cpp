#include <algorithm>

#include "engine/support/random.hpp"
#include "importer/models/model_files.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace caffeine::testing {
namespace {

bool is_valid(const Model& model, const Test& test) {
  return std::ranges::all_of(standing_constraints(model), [&](int position) {
    return holds(model.constraints[position].formula.unpack(), model.parameters, test);
  });
}

Model read_back(const ExportedModel& exported, const std::string& format) {
  std::string text;
  for (const TextFile& file : exported.files) text += file.text;
  try {
    return parse_model(decode_text("exported", text), format).model;
  } catch (const LimitError&) {
    throw;
  } catch (const InputError& error) {
    require(false, "an export can be read: " + std::string(error.what()) + "\n" + text);
    throw;
  }
}

void check_export(const Model& model, const std::string& format) {
  const Model copy = read_back(export_model(model, format), format);
  const std::vector<int> sizes = sizes_of(model);
  require(sizes_of(copy) == sizes, format + " keeps the sizes");
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    Test test;
    for (const int size : sizes) test.push_back(random.below(size));
    require(is_valid(copy, test) == is_valid(model, test), format + " keeps the valid tests");
  }
}

}  // namespace

/// The content chooses the reader, and the length chooses the writer.
void fuzz(std::string_view input) {
  const Model model = parse_model(decode_text("fuzzed.txt", std::string(input))).model;
  constexpr int most_spelt_out = 40;  // Larger ranges cost the fuzzer time, and teach it nothing.
  const std::vector<std::string> formats = writable_formats();
  const bool small = std::ranges::max(sizes_of(model)) <= most_spelt_out;
  const std::string& format = formats[input.size() % formats.size()];
  const bool keeps_sizes = format != "dimacs" ||
                           std::ranges::all_of(sizes_of(model), [](int size) { return size == 2; });
  check_export(model, small && keeps_sizes ? format : "ctw");
}

}  // namespace caffeine::testing
