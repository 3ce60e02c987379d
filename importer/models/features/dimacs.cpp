#include <fmt/core.h>

#include <map>
#include <set>

#include "engine/protocol/message.hpp"
#include "engine/support/regex.hpp"
#include "engine/support/text.hpp"
#include "importer/models/common/formats.hpp"
#include "importer/models/common/translation.hpp"
#include "importer/models/features/feature_tree.hpp"

// DIMACS is lines of bare numbers, so it needs no grammar. Variables are numbered from 1.
namespace caffeine::importer {
namespace {

/// Removes the first line from `text`, and gives it without blanks at its ends.
std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return trim(line);
}

/// What a comment says of a variable.
struct VariableName {
  std::string_view text;
  bool is_marked = false;  ///< As a helper, by a `$` after its number.
};

/// Kclause writes `NAME TYPE [DEFAULT]`, and other tools write names with blanks in them. It is the
/// former if each second word is a type, and one of them is no everyday word.
void remove_kconfig_types(std::map<int64_t, VariableName>& names) {
  static const Regex own_type("^(?:(?:choice_|hidden_)?(?:non)?bool|tristate)$");
  static const Regex other_type("^(?:boolean|string|number|int|hex)$");
  bool has_own_type = false;
  for (auto [variable, name] : names) {
    take_word(name.text);
    const std::string_view type = take_word(name.text);
    if (own_type.find(type)) {
      has_own_type = true;
    } else if (!type.empty() && !other_type.find(type)) {
      return;
    }
  }
  if (!has_own_type) return;
  for (auto& [variable, name] : names) {
    std::string_view rest = name.text;
    name.text = take_word(rest);
  }
}

/// As LVAT, KConfigReader and Z3 call the variables that they add on the way to clauses.
bool is_helper_name(std::string_view name) {
  static const Regex helper(R"(^(?:_X\d+(?:_m)?|__fresh\d+|k!\d+)$)");
  return helper.find(name).has_value();
}

class DimacsReader {
 public:
  explicit DimacsReader(Source& source) : source_(source), draft_(source) {}

  Model read() {
    for (std::string_view rest = source_.text(); !rest.empty();) {
      const std::string_view line = take_line(rest);
      if (line == "%") break;  // As SATLIB's files end.
      if (line.starts_with('c')) {
        read_comment(line.substr(1));
      } else if (line.starts_with('p')) {
        read_header(line);
      } else {
        read_literals(line);
      }
    }
    if (variables_ == 0) fail_without_header(Source::nowhere);
    if (!clause_.empty()) end_clause();
    if (std::ssize(draft_.model.constraints) != announced_) {
      source_.fail(
          header_,
          fmt::format("this announces {}, but the file has {}", counted(announced_, "clause"),
                      draft_.model.constraints.size()),
          "see that the file is whole and that each clause ends in 0, or correct the number");
    }
    add_variables();
    return finish_features(draft_, source_);
  }

 private:
  [[nodiscard]] size_t offset_of(std::string_view word) const {
    return word.data() - source_.text().data();
  }

  [[noreturn]] void fail_without_header(size_t offset) const {
    source_.fail(offset, "a line 'p cnf VARIABLES CLAUSES' must come before the clauses");
  }

  void read_header(std::string_view line) {
    if (variables_ > 0) source_.fail(offset_of(line), "there is already a line 'p cnf'");
    header_ = offset_of(line);
    const bool is_cnf = take_word(line) == "p" && take_word(line) == "cnf";
    variables_ = parse_integer(take_word(line)).value_or(0);
    announced_ = parse_integer(take_word(line)).value_or(-1);
    if (!is_cnf || variables_ < 1 || announced_ < 0 || !take_word(line).empty())
      source_.fail(header_, "expected 'p cnf VARIABLES CLAUSES', with at least one variable");
    if (variables_ > most_parameters)
      source_.refuse(header_, "the model has more variables than", most_parameters);
  }

  void read_comment(std::string_view rest) {
    std::string_view word = take_word(rest);
    if (word == "ind" || (word == "p" && take_word(rest) == "show")) {
      shown_lists_.push_back(rest);
      return;
    }
    const bool is_marked = word.ends_with('$');
    if (is_marked) word.remove_suffix(1);
    const std::optional<int64_t> variable = parse_integer(word);
    if (!variable || trim(rest).empty()) return;
    if (!names_.emplace(*variable, VariableName{trim(rest), is_marked}).second)
      source_.warn(offset_of(word), fmt::format("variable {} keeps its earlier name", *variable));
  }

  [[nodiscard]] int number_of(std::string_view word, int64_t least) const {
    const std::optional<int64_t> number = parse_integer(word);
    if (!number || *number < least || *number > variables_) {
      source_.fail(offset_of(word),
                   fmt::format("expected a number from {} to {}, but found {}", least, variables_,
                               shown(word)),
                   number ? "the line 'p cnf' says how many variables there are" : "");
    }
    return static_cast<int>(*number);
  }

  void read_literals(std::string_view line) {
    for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) {
      if (variables_ == 0) fail_without_header(offset_of(word));
      if (clause_.empty()) line_ = source_.line_at(offset_of(word));
      if (const int literal = number_of(word, -variables_); literal != 0) {
        clause_.push_back(literal);
      } else {
        end_clause();
      }
    }
  }

  void end_clause() {
    std::vector<Formula> literals;
    literals.reserve(clause_.size());
    for (const int literal : clause_)
      literals.push_back(chosen(std::abs(literal) - 1, literal > 0));
    draft_.add_constraint(Formula::connect(Formula::Connective::disjunction, std::move(literals)),
                          line_);
    clause_.clear();
  }

  void add_variables() {
    std::vector<bool> is_shown(variables_ + 1, shown_lists_.empty());
    for (std::string_view list : shown_lists_) {
      for (std::string_view word = take_word(list); !word.empty(); word = take_word(list))
        is_shown[number_of(word, 0)] = true;
    }
    std::erase_if(names_,
                  [&](const auto& name) { return name.first < 1 || name.first > variables_; });
    remove_kconfig_types(names_);
    std::map<std::string_view, int> uses;
    for (const auto& [variable, name] : names_) ++uses[name.text];
    for (int variable = 1; variable <= variables_; ++variable) {
      const auto named = names_.find(variable);
      if (named == names_.end()) {
        add_feature(draft_, {fmt::format("x{}", variable), header_}, !is_shown[variable]);
        continue;
      }
      const auto [text, is_marked] = named->second;
      const bool is_shared = uses[text] > 1;  // Such as `and`, for each gate of that kind.
      const bool is_helper = is_marked || is_shared || is_helper_name(text);
      if (is_shared && !is_marked && shown_lists_.empty()) warn_of_shared(text, uses[text]);
      add_feature(
          draft_,
          {is_shared ? fmt::format("{}#{}", text, variable) : std::string(text), offset_of(text)},
          shown_lists_.empty() ? is_helper : !is_shown[variable]);
    }
  }

  void warn_of_shared(std::string_view name, int uses) {
    if (!shared_names_.insert(name).second) return;
    source_.warn(
        offset_of(name),
        fmt::format("{} variables are called {}, so they are taken for helpers", uses, shown(name)),
        "give each a name of its own to have it covered");
  }

  Source& source_;
  Draft draft_;
  size_t header_ = 0;
  int64_t variables_ = 0;
  int64_t announced_ = 0;
  std::map<int64_t, VariableName> names_;
  std::set<std::string_view> shared_names_;
  std::vector<std::string_view> shown_lists_;
  std::vector<int> clause_;
  int line_ = 0;
};

/// A parameter of two values is one variable. Any other has one for each value.
class DimacsWriter {
 public:
  explicit DimacsWriter(const Model& model) : model_(model), translator_(model) {}

  std::string write() {
    for (int parameter = 0; parameter < std::ssize(model_.parameters); ++parameter)
      add_variables(parameter);
    for (const int position : standing_constraints(model_)) {
      for (const Tuple& tuple :
           translator_.violations(model_.constraints[position].formula.unpack()))
        forbid(tuple);
    }
    return fmt::format("{}p cnf {} {}\n{}{}", names_, variables_, count_,
                       model_.hints.hidden.empty() ? "" : "c p show " + shown_ + "0\n", clauses_);
  }

 private:
  void add_variables(int index) {
    const Parameter& parameter = model_.parameters[index];
    firsts_.push_back(variables_ + 1);
    translator_.produce(parameter.size == 2 ? 1
                                            : static_cast<size_t>(parameter.size) * parameter.size);
    for (int value = parameter.size == 2 ? 1 : 0; value < parameter.size; ++value) {
      const bool is_boolean = parameter.kind == Parameter::Type::boolean;
      const std::string chosen =
          parameter.is_inactive(value) ? inactive_name : parameter.value_name(value);
      std::string name(trim(without(parameter.name + (is_boolean ? "" : "=" + chosen), "")));
      if (model_.hints.hidden.empty() && is_helper_name(name)) name += '_';
      while (name.empty() || !taken_.insert(name).second) name += '_';
      names_ += fmt::format("c {} {}\n", ++variables_, name);
      if (!std::ranges::binary_search(model_.hints.hidden, index))
        shown_ += fmt::format("{} ", variables_);
    }
    if (parameter.size == 2) return;
    for (int variable = firsts_.back(); variable <= variables_; ++variable)
      clauses_ += fmt::format("{} ", variable);
    forbid({});
    for (int value = 0; value < parameter.size; ++value) {
      for (int other = 0; other < value; ++other) forbid({{index, other}, {index, value}});
    }
  }

  /// Also ends the clause that is being written.
  void forbid(const Tuple& tuple) {
    for (const auto [parameter, value] : tuple) {
      const int first = firsts_[parameter];
      const bool is_binary = model_.parameters[parameter].size == 2;
      clauses_ += fmt::format("{} ", is_binary ? (value == 0 ? first : -first) : -(first + value));
    }
    clauses_ += "0\n";
    ++count_;
  }

  const Model& model_;
  Translator translator_;
  std::vector<int> firsts_;
  int variables_ = 0;
  size_t count_ = 0;
  std::set<std::string> taken_;
  std::string names_;
  std::string shown_;
  std::string clauses_;
};

}  // namespace

bool looks_like_dimacs(std::string_view text) {
  std::string_view line;
  while (!text.empty() && (line.empty() || line.starts_with('c'))) line = take_line(text);
  return take_word(line) == "p" && take_word(line) == "cnf";
}

Model read_dimacs(Source& source) { return DimacsReader(source).read(); }

ExportedModel write_dimacs(const Model& model) {
  ExportedModel exported{
      {{".cnf", DimacsWriter(model).write()}},
      warn_of({.scenarios = true, .strength = true, .groups = true, .seeds = true, .traits = true},
              model, "DIMACS")};
  if (std::ranges::any_of(model.parameters, [](const Parameter& p) { return p.size != 2; }))
    exported.warnings.emplace_back(
        "DIMACS has only Booleans, so a parameter without two values gets one for each value");
  return exported;
}

}  // namespace caffeine::importer
