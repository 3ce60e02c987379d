#include "importer/models/ctwedge/syntax.hpp"

#include <set>

#include "engine/support/text.hpp"
#include "importer/models/ctwedge/tree.hpp"

namespace caffeine::importer::ctwedge {
namespace {

/// The generated lexer, with what a grammar cannot say: in a formula, the longest declared name
/// wins.
class Scanner : public Lexicon {
 public:
  explicit Scanner(Utf8Stream* input) : Lexicon(input), input_(*input) {}

  bool tilde_negates = false;

  void reset() override {
    Lexicon::reset();
    modeStack = {DEFAULT_MODE};  // For a stray '#' in a lone formula to return to.
    previous_ = OPEN_FORMULA;
  }

  void declare(std::string_view name) {
    const bool is_operator = name == "and" || name == "AND" || name == "or" || name == "OR" ||
                             name == "not" || name == "NOT";
    if (is_operator || (!is_plain_word(name) && !parse_decimal(name))) unusual_.emplace(name);
  }

  std::unique_ptr<antlr4::Token> nextToken() override {
    const bool in_formula = mode == IN_FORMULA;
    std::unique_ptr<antlr4::Token> next = Lexicon::nextToken();
    if (tilde_negates && next->getType() == OTHER && input_.text()[next->getStartIndex()] == '~')
      static_cast<antlr4::CommonToken&>(*next).setType(NOT);
    if (in_formula && !unusual_.empty()) widen(static_cast<antlr4::CommonToken&>(*next));
    previous_ = next->getType();
    if (previous_ == VALUE) drop_comment(static_cast<antlr4::CommonToken&>(*next));
    return next;
  }

 private:
  /// `a// note` is the value `a`, but `http://host` is one value.
  void drop_comment(antlr4::CommonToken& value) {
    const size_t start = value.getStartIndex();
    const std::string_view text = input_.text().substr(start, input_.index() - start);
    const size_t slashes = text.find("//");
    if (slashes == std::string_view::npos || text[0] == '"' || text[0] == '\'' ||
        text[slashes - 1] == ':')
      return;
    value.setStopIndex(start + slashes - 1);
    input_.seek(start + slashes);
  }

  void widen(antlr4::CommonToken& next) {
    const bool after_operand = previous_ == WORD || previous_ == TEXT || previous_ == CLOSE;
    const bool before_value = previous_ == EQUAL || previous_ == UNEQUAL || previous_ == DOT;
    const size_t kind = next.getType();
    if (after_operand || kind == TEXT || ((kind == NOT || kind == OPEN) && !before_value)) return;
    const size_t start = next.getStartIndex();
    const size_t end = start + longest_name(input_.text().substr(start));
    if (end == start || end < input_.index()) return;
    if (kind == CLOSE_FORMULA) pushMode(IN_FORMULA);
    next.setType(WORD);
    next.setStopIndex(end - 1);
    input_.seek(end);
  }

  /// The length of the longest unusual name that begins the text and does not end within a word.
  [[nodiscard]] size_t longest_name(std::string_view text) const {
    for (std::string_view part = text; !part.empty();) {
      const auto above = unusual_.upper_bound(part);
      if (above == unusual_.begin()) break;
      const std::string& name = *std::prev(above);
      const size_t shared = std::ranges::mismatch(name, part).in1 - name.begin();
      const bool ends_word = shared == text.size() || !is_word_byte(text[shared]);
      if (shared == name.size() && (ends_word || shared == 0)) return shared;
      part = part.substr(0, shared == name.size() ? shared - 1 : shared);
    }
    return 0;
  }

  Utf8Stream& input_;
  std::set<std::string, std::less<>> unusual_;
  size_t previous_ = OPEN_FORMULA;
};

}  // namespace

class Parser::Reading : public Pipeline<Scanner, Grammar> {
 public:
  Reading() : Pipeline({Lexicon::OPEN, Lexicon::CLOSE, Lexicon::VALUE}, explain) {}

  [[nodiscard]] WrittenName word(const antlr4::Token* token) const {
    return word_of(source(), token);
  }

  [[nodiscard]] std::optional<WrittenName> word(Grammar::NameContext* name) const {
    return name ? std::optional(word(name->getStart())) : std::nullopt;
  }

  [[nodiscard]] std::vector<WrittenName> words(const auto* list) const {
    if (!list) return {};
    std::vector<WrittenName> found;
    found.reserve(list->items.size());
    for (const antlr4::Token* item : list->items) found.push_back(word(item));
    return found;
  }

  Declaration read(Grammar::DeclarationContext& tree) const {
    Declaration declaration{*word(tree.name())};
    if (const auto* list = tree.values()) {
      declaration.kind = Parameter::Type::list;
      declaration.values = words(list);
    } else if (const auto* range = tree.range()) {
      declaration.kind = Parameter::Type::range;
      declaration.values = {word(range->first), word(range->last)};
      if (range->step) declaration.values.push_back(word(range->step));
    }
    if (tree.formula()) declaration.condition = expression_of(*tree.formula(), source());
    return declaration;
  }

  ScenarioText read(Grammar::ScenarioContext& tree) const {
    ScenarioText scenario{.offset = tree.getStart()->getStartIndex(),
                          .label = word(tree.name()),
                          .strength = word(tree.strength),
                          .faults = words(tree.faults),
                          .constraints = words(tree.constraints),
                          .all_others = tree.ALL_OTHERS() != nullptr};
    for (Grammar::OptionContext* option : tree.option()) {
      Option& added =
          scenario.options.emplace_back(Option{word(option->getStart()), words(option->labels())});
      for (size_t i = 0; option->settings() && i < option->settings()->items.size(); i += 2)
        added.settings.emplace_back(word(option->settings()->items[i]),
                                    word(option->settings()->items[i + 1]));
    }
    return scenario;
  }
};

Parser::Parser() : reading_(std::make_unique<Reading>()) {}
Parser::~Parser() = default;

std::string Parser::header(const Source& source) {
  reading_->open(source, 0, source.text().size());
  return reading_->word(reading_->grammar().header()->name()).value_or(WrittenName{}).text;
}

std::optional<Statement> Parser::next_statement() {
  while (reading_->next_statement()) {
    Grammar::StatementContext* tree = reading_->grammar().statement();
    if (auto* constraint = tree->constraint()) {
      return ConstraintText{tree->getStart()->getStartIndex(), reading_->word(constraint->name()),
                            expression_of(*constraint->formula(), reading_->source())};
    }
    if (auto* declaration = tree->declaration()) return reading_->read(*declaration);
    if (auto* scenario = tree->scenario()) return reading_->read(*scenario);
  }
  return std::nullopt;
}

Expression Parser::formula(const Source& source, size_t begin, size_t end) {
  reading_->lexer().tilde_negates = true;
  reading_->open(source, begin, end, Lexicon::IN_FORMULA);
  return expression_of(*reading_->grammar().loneFormula()->formula(), source);
}

void Parser::declare(std::string_view name) { reading_->lexer().declare(name); }

}  // namespace caffeine::importer::ctwedge
