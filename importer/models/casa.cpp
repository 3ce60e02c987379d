#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "engine/support/text.hpp"
#include "importer/models/common/draft.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/translation.hpp"

// CASA's files are bare numbers, in which a count says how many follow, so they need no grammar.
// Values are numbered straight through all parameters.
namespace caffeine::importer {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view blanks = " \t\r\n\f\v";

class NumberReader {
 public:
  explicit NumberReader(const Source& source) : source_(source) {}

  /// Of the last thing read.
  [[nodiscard]] size_t offset() const { return start_; }

  bool at_end() {
    next_ = std::min(source_.text().find_first_not_of(blanks, next_), source_.text().size());
    return next_ == source_.text().size();
  }

  int64_t number(std::string_view what, int64_t least, int64_t most) {
    const std::string_view word =
        take(what, source_.text().find_first_of(blanks, skipped()) - next_);
    const auto number = parse_integer(word);
    if (!number || *number < least || *number > most) {
      source_.fail(start_, fmt::format("expected {} from {} to the limit of {}, but found {}", what,
                                       least, most, shown(word)));
    }
    return *number;
  }

  bool plus() {
    const std::string_view sign = take("'+' or '-'", 1);
    if (sign != "+" && sign != "-") {
      source_.fail(start_, "expected '+' or '-'", "check the length that the clause begins with");
    }
    return sign == "+";
  }

  void expect_end(std::string_view hint) {
    if (!at_end()) source_.fail(next_, "this is more than the counts announce", std::string(hint));
  }

 private:
  size_t skipped() { return at_end() ? source_.text().size() : next_; }

  std::string_view take(std::string_view what, size_t length) {
    if (at_end()) {
      source_.fail(start_, fmt::format("expected {}, but the file ends", what),
                   "a count announces more than follows");
    }
    start_ = next_;
    const std::string_view word = source_.text().substr(start_, length);
    next_ += word.size();
    return word;
  }

  const Source& source_;
  size_t start_ = 0;
  size_t next_ = 0;
};

/// The number of each parameter's first value, and then the number of all values.
std::vector<int64_t> first_numbers(const Model& model) {
  std::vector<int64_t> firsts{0};
  for (const Parameter& parameter : model.parameters)
    firsts.push_back(firsts.back() + parameter.size);
  return firsts;
}

void read_clauses(NumberReader& numbers, Draft& draft) {
  constexpr int64_t most = std::numeric_limits<int>::max();
  const std::vector<int64_t> firsts = first_numbers(draft.model);
  if (numbers.at_end()) return;
  for (int64_t clauses = numbers.number("the number of clauses", 0, most); clauses > 0; --clauses) {
    std::vector<Formula> literals;
    for (int64_t length = numbers.number("a clause's length", 0, most); length > 0; --length) {
      const bool chosen = numbers.plus();
      const int64_t value = numbers.number("a value's number", 0, firsts.back() - 1);
      const int index =
          static_cast<int>(std::ranges::upper_bound(firsts, value) - firsts.begin()) - 1;
      const ValueSet named = ValueSet::of(static_cast<int>(value - firsts[index]));
      literals.push_back(Formula::member(index, chosen ? named : named.complement()));
    }
    draft.add_constraint(Formula::connect(Formula::Connective::disjunction, std::move(literals)),
                         0);
  }
  numbers.expect_end("check the number of clauses, and the length of each");
}

}  // namespace

std::optional<fs::path> casa_constraints_of(const fs::path& model) {
  std::string stem = model.stem();
  const auto beside = [&] { return model.parent_path() / (stem + ".constraints"); };
  if (!fs::exists(beside()) && stem.ends_with("way")) {  // x_2way.model goes with x.constraints.
    stem = stem.substr(0, stem.find_last_of("_-."));
  }
  return fs::exists(beside()) ? std::optional(beside()) : std::nullopt;
}

bool looks_like_casa(std::string_view text) {
  return trim(text).find_first_of(blanks) != std::string_view::npos &&
         text.find_first_not_of("0123456789+- \t\r\n") == std::string_view::npos;
}

Model read_casa(Source& source) {
  Draft draft(source);
  NumberReader numbers(source);
  draft.model.hints.strength = numbers.number("the strength", 1, most_parameters);
  const int64_t count = numbers.number("the number of parameters", 1, most_parameters);
  for (int64_t i = 0; i < count; ++i) {
    const int size = static_cast<int>(numbers.number("a parameter's size", 1, most_values));
    draft.add_parameter(Parameter::range(fmt::format("p{}", i), 0, size), numbers.offset());
  }
  if (const auto path = casa_constraints_of(source.name())) {
    numbers.expect_end("check the number of parameters");
    const TextFile file = read_text_file(*path);
    const Source second = source.beside(file);
    NumberReader clauses(second);
    read_clauses(clauses, draft);
  } else if (numbers.at_end()) {
    const fs::path expected = fs::path(source.name()).filename().replace_extension(".constraints");
    source.warn(Source::nowhere,
                "no " + shown(expected.string()) + " lies beside it, so it has no constraints");
  } else {
    read_clauses(numbers, draft);
  }
  return draft.finish();
}

ExportedModel write_casa(const Model& model) {
  std::vector<std::string> sizes;
  sizes.reserve(model.parameters.size());
  for (const Parameter& parameter : model.parameters)
    sizes.push_back(std::to_string(parameter.size));
  const std::vector<int64_t> firsts = first_numbers(model);
  Translator translator(model);
  std::string clauses;
  size_t count = 0;
  for (const int position : standing_constraints(model)) {
    for (const Tuple& tuple : translator.violations(model.constraints[position].formula.unpack())) {
      std::vector<std::string> literals;
      for (const auto [index, value] : tuple)
        literals.push_back(fmt::format("- {}", firsts[index] + value));
      clauses += fmt::format("{}\n{}\n", tuple.size(), join(literals, " "));
      ++count;
    }
  }
  const int strength = model.hints.strength.value_or(std::min<int>(2, std::ssize(sizes)));
  return {
      {{".model", fmt::format("{}\n{}\n{}\n", strength, sizes.size(), join(sizes, " "))},
       {".constraints", fmt::format("{}\n{}", count, clauses)}},
      warn_of({.scenarios = true, .groups = true, .seeds = true, .traits = true}, model, "CASA")};
}

}  // namespace caffeine::importer
