#include <fmt/core.h>

#include <array>
#include <numeric>
#include <utility>

#include "engine/support/text.hpp"
#include "grammar/ActsLexer.h"
#include "grammar/ActsParser.h"
#include "importer/models/acts/system.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/parsing.hpp"

namespace caffeine::importer {
namespace {

using Lexicon = grammar::ActsLexer;
using Grammar = grammar::ActsParser;
using ActsType = ActsSystem::ActsType;

[[noreturn]] void explain(const SyntaxError& error, const Source& source) {
  const antlr4::Token* blamed = error.previous ? error.previous : error.found;
  source.fail(blamed->getStartIndex(), "this is neither a parameter nor a relation",
              "write 'p (enum) : a, b' below [Parameter], or 'R1 : (p, q, 2)' below [Relation]");
}

/// `[Test Set]` as `testset`, and `[Constraints]` as `constraint`.
std::string section_name(std::string_view heading) {
  std::string name = fold_case(heading);
  std::erase_if(name, [](char byte) { return !is_word_byte(byte); });
  if (name.ends_with('s')) name.pop_back();
  return name;
}

/// ACTS has a constraint on each line, so it would refuse one that is broken at an operator.
bool is_one_constraint(std::string_view above, std::string_view below) {
  return above.ends_with('(') || below.starts_with(')') ||
         std::ranges::any_of(std::array{"&&", "||", "=>"}, [&](const char* sign) {
           return above.ends_with(sign) || below.starts_with(sign);
         });
}

class ActsReader {
 public:
  explicit ActsReader(Source& source) : source_(source), system_(source) {}

  Model read() {
    pipeline_.open(source_, 0, source_.text().size());
    while (pipeline_.next_statement()) {
      Grammar::StatementContext& tree = *pipeline_.grammar().statement();
      if (tree.declaration()) {
        add(*tree.declaration());
      } else if (tree.relation()) {
        add(*tree.relation());
      } else if (tree.LINE()) {
        add_line(trimmed(source_, tree.getStart()));
      } else {
        enter(trimmed(source_, tree.getStart()));
      }
    }
    end_constraint();
    if (group_count_ + group_size_ > 0)
      source_.fail(Source::nowhere, "a group needs both 'Num of Params' and 'Domain Size'");
    for (Test& seed : system_.draft.model.hints.seeds) seed.resize(parameter_count(), unset);
    return system_.draft.finish();
  }

 private:
  [[nodiscard]] size_t parameter_count() const { return system_.draft.model.parameters.size(); }

  [[nodiscard]] std::vector<WrittenName> words(const std::vector<antlr4::Token*>& tokens) const {
    std::vector<WrittenName> found;
    found.reserve(tokens.size());
    for (const antlr4::Token* token : tokens) found.push_back(trimmed(source_, token));
    return found;
  }

  void enter(const WrittenName& heading) {
    static const std::vector<std::string> known{"system",   "parameter",  "group",
                                                "relation", "constraint", "testset"};
    end_constraint();
    section_ = section_name(heading.text);
    columns_.clear();
    if (std::ranges::count(known, section_) > 0) return;
    // To pass over a misspelt [Constraint] would be to drop constraints.
    if (section_ != "misc") {
      source_.fail(
          heading.offset, "unknown section " + shown(heading.text),
          "choose from [System], [Parameter], [Group], [Relation], [Constraint], [Test Set]");
    }
    source_.warn(heading.offset, "the section " + shown(heading.text) + " is left out");
  }

  void add(Grammar::DeclarationContext& tree) {
    const ActsType type =
        tree.TYPE() ? type_of(trimmed(source_, tree.TYPE()->getSymbol())) : ActsType::enumeration;
    std::vector<WrittenName> values = words(tree.values);
    const std::vector invalid(values.begin() + valid_among(values), values.end());
    values.resize(values.size() - invalid.size());
    system_.add_parameter(trimmed(source_, tree.getStart()), type, std::move(values), invalid);
  }

  /// Commas and semicolons both separate values. But one semicolon among commas sets the invalid
  /// values apart.
  [[nodiscard]] std::ptrdiff_t valid_among(std::span<const WrittenName> values) const {
    std::vector<std::ptrdiff_t> semicolons;
    for (std::ptrdiff_t i = 1; i < std::ssize(values); ++i) {
      if (trim(source_.text().substr(values[i - 1].offset, values[i].offset - values[i - 1].offset))
              .ends_with(';'))
        semicolons.push_back(i);
    }
    return semicolons.size() == 1 && values.size() > 2 ? semicolons.front() : std::ssize(values);
  }

  [[nodiscard]] ActsType type_of(const WrittenName& written) const {
    const std::string name = section_name(written.text);
    if (name == "int" || name == "integer" || name == "number" || name == "range")
      return ActsType::integer;
    if (name == "boolean" || name == "bool") return ActsType::boolean;
    if (name != "enum") {
      source_.fail(written.offset, "unknown type " + shown(written.text),
                   "choose from (int), (enum), (boolean)");
    }
    return ActsType::enumeration;
  }

  void add(Grammar::RelationContext& tree) {
    const std::vector<WrittenName> items = words(tree.items);
    system_.add_relation(std::span(items).first(items.size() - 1), items.back());
  }

  void add_line(const WrittenName& line) {
    const size_t colon = line.text.find(':');
    if (section_ == "constraint") {
      add_to_constraint(source_.text().substr(line.offset, line.text.size()));
    } else if (section_ == "group") {
      add_to_group(line);
    } else if (section_ == "testset") {
      add_row(line);
    } else if (section_ == "system" && fold_case(trim(line.text.substr(0, colon))) == "name") {
      if (colon != std::string::npos) system_.draft.model.name = trim(line.text.substr(colon + 1));
    } else if (section_ == "parameter" || section_ == "relation") {
      source_.fail(line.offset, "this line declares no " + section_,
                   "start it with -- if it is a comment");
    } else if (section_ != "misc") {
      source_.warn(line.offset, "this line is left out");
    }
  }

  void add_to_constraint(std::string_view line) {
    if (constraint_.empty() || !is_one_constraint(constraint_, line)) {
      end_constraint();
      constraint_ = line;
    } else {
      constraint_ = {constraint_.begin(), line.end()};
    }
  }

  /// A label is what stands before a colon, if no operator does.
  void end_constraint() {
    const std::string_view text = std::exchange(constraint_, {});
    const size_t mark = text.find_first_of(":\"'=<>!~&|(\n");
    const bool is_labelled = mark != std::string_view::npos && text[mark] == ':';
    const std::string_view formula = trim(text.substr(is_labelled ? mark + 1 : 0));
    if (formula.empty()) return;
    const size_t begin = source_.offset_of(formula);
    system_.add_constraint(source_, begin, begin + formula.size(), source_.line_at(begin),
                           std::string(is_labelled ? trim(text.substr(0, mark)) : ""));
  }

  /// Each two lines declare some parameters P0, P1, ..., all with the values v0, v1, ...
  void add_to_group(const WrittenName& line) {
    const std::vector<std::string_view> parts = split(line.text, ':');
    const std::string key = section_name(parts.front());
    const int64_t number = parts.size() == 2 ? parse_integer(trim(parts[1])).value_or(0) : 0;
    if ((key != "numofparam" && key != "domainsize") || number < 1 || number > most_values) {
      source_.fail(line.offset, "this line does not describe a group",
                   "write 'Num of Params: 5', and below it 'Domain Size: 3'");
    }
    (key == "domainsize" ? group_size_ : group_count_) = number;
    if (group_size_ == 0 || group_count_ == 0) return;
    if ((group_values_ += group_size_ * group_count_) > most_values)
      source_.refuse(line.offset, "the groups have more values than", most_values);
    std::vector<WrittenName> values;
    values.reserve(group_size_);
    for (int64_t i = 0; i < group_size_; ++i)
      values.push_back({fmt::format("v{}", i), line.offset});
    for (; group_count_ > 0; --group_count_) {
      system_.add_parameter({fmt::format("P{}", group_parameters_++), line.offset},
                            ActsType::enumeration, values, {});
    }
    group_size_ = 0;
  }

  /// The first row is a header if all its cells name parameters.
  bool take_header(std::span<const std::string_view> cells) {
    for (const std::string_view cell : cells) {
      if (const auto index = system_.draft.find_parameter(trim(cell))) columns_.push_back(*index);
    }
    if (columns_.size() == cells.size()) return true;
    columns_.resize(parameter_count());
    std::iota(columns_.begin(), columns_.end(), 0);
    return false;
  }

  void add_row(const WrittenName& line) {
    const std::vector<std::string_view> cells = split(line.text, ',');
    if (columns_.empty() && take_header(cells)) return;
    if (cells.size() != columns_.size()) {
      source_.warn(line.offset, fmt::format("this test is left out: it has {}, not {}",
                                            counted(cells.size(), "value"), columns_.size()));
      return;
    }
    Test seed(parameter_count(), unset);
    for (size_t i = 0; i < cells.size(); ++i) {
      const std::string_view name = trim(cells[i]);
      if (name == "*" || name.empty()) continue;
      const Domain& domain = system_.draft.domain(columns_[i]);
      const ValueSet named = domain.named(name);
      if (named.cuts.empty()) {
        source_.warn(line.offset + (name.data() - line.text.data()),
                     "this test is left out: " + shown(name) + " is not a value of " +
                         shown(system_.draft.model.parameters[columns_[i]].name),
                     domain.suggestion(name));
        return;
      }
      seed[columns_[i]] = named.cuts.front();
    }
    std::vector<Test>& seeds = system_.draft.model.hints.seeds;
    constexpr int most_cells = 50'000'000;
    if (seeds.size() * seed.size() > most_cells) {
      source_.refuse(line.offset, "the test set has more cells than", most_cells);
    }
    seeds.push_back(std::move(seed));
  }

  Source& source_;
  ActsSystem system_;
  Pipeline<Lexicon, Grammar> pipeline_{{Lexicon::OPEN, Lexicon::CLOSE, Lexicon::VALUE}, explain};
  std::string section_;
  std::vector<int> columns_;
  std::string_view constraint_;  ///< The latest, which the next line may continue.
  int64_t group_count_ = 0;      ///< These two are 0 until their lines have come.
  int64_t group_size_ = 0;
  int64_t group_values_ = 0;  ///< These two are of all groups so far.
  int group_parameters_ = 0;
};

}  // namespace

bool looks_like_acts(std::string_view text) {
  return std::ranges::any_of(split(text, '\n'), [](std::string_view line) {
    line = trim(line);
    return (line.starts_with('[') && line.ends_with(']') && section_name(line) == "parameter") ||
           line.starts_with("Num of Params");
  });
}

Model read_acts(Source& source) { return ActsReader(source).read(); }

}  // namespace caffeine::importer
