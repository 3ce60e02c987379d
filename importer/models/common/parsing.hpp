#pragma once

#include <antlr4-runtime.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "importer/models/common/source.hpp"

// What the ANTLR parsers have in common. Only the files that walk a parse tree include this.
namespace caffeine::importer {

/// Part of a UTF-8 text as a lexer's input. Nothing is copied, and positions are byte offsets.
class Utf8Stream final : public antlr4::CharStream {
 public:
  void open(std::string_view text, size_t begin = 0) {
    text_ = text;
    position_ = begin;
  }
  [[nodiscard]] std::string_view text() const { return text_; }

  void consume() override;
  size_t LA(ssize_t ahead) override;
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  size_t index() override { return position_; }
  void seek(size_t position) override { position_ = position; }
  size_t size() override { return text_.size(); }
  std::string getText(const antlr4::misc::Interval& interval) override;
  [[nodiscard]] std::string getSourceName() const override { return {}; }
  [[nodiscard]] std::string toString() const override { return std::string(text_); }

 private:
  std::string_view text_;
  size_t position_ = 0;
};

/// Tokens that can be dropped once their statement has been read.
class StatementTokens final : public antlr4::BufferedTokenStream {
 public:
  using BufferedTokenStream::BufferedTokenStream;

  bool next_statement(antlr4::Parser& parser);
};

/// Where a parser got stuck.
struct SyntaxError {
  const antlr4::Token* found;
  const antlr4::Token* previous;  ///< Null at the start of a statement.
  antlr4::misc::IntervalSet expected;
  antlr4::ParserRuleContext* rule;

  [[nodiscard]] bool expects(size_t type) const { return expected.contains(type); }
  [[nodiscard]] bool is(size_t type) const { return found->getType() == type; }
  [[nodiscard]] bool follows(size_t type) const { return previous && previous->getType() == type; }

  /// Throws "expected `wanted`, but found ...".
  [[noreturn]] void fail(const Source& source, std::string_view wanted,
                         std::string hint = {}) const;
};

/// Makes the parser stop at the first mistake, by calling `explain`, which must throw.
void stop_at_errors(antlr4::Parser& parser, std::function<void(const SyntaxError&)> explain);

/// Refuses nesting, lists and statements past the limits as they are read, before a parser takes
/// them in.
class LimitGuard {
 public:
  /// The types of the tokens to watch.
  LimitGuard(size_t open, size_t close, size_t value) : open_{open}, close_{close}, value_(value) {}
  LimitGuard(std::vector<size_t> open, std::vector<size_t> close)
      : open_(std::move(open)), close_(std::move(close)) {}

  void check(const Source& source, size_t type, size_t offset);
  void begin_statement() { tokens_ = 0; }

 private:
  std::vector<size_t> open_;
  std::vector<size_t> close_;
  size_t value_ = antlr4::Token::INVALID_TYPE;
  int depth_ = 0;
  int values_ = 0;
  int tokens_ = 0;
};

/// A generated lexer and parser on one part of a text at a time.
template <typename Lexicon, typename Grammar>
class Pipeline {
 public:
  using Explain = void (*)(const SyntaxError&, const Source&);

  Pipeline(LimitGuard limits, Explain explain) : limits_(std::move(limits)) {
    stop_at_errors(grammar_, [this, explain](const auto& error) { explain(error, source()); });
  }

  void open(const Source& text, size_t begin, size_t end, size_t mode = Lexicon::DEFAULT_MODE) {
    lexer_.reset();
    lexer_.mode = mode;
    lexer_.source = &text;
    lexer_.guard = limits_;
    input_.open(text.text().substr(0, end), begin);
    grammar_.setTokenStream(&tokens_.emplace(&lexer_));
  }

  /// Frees the last statement's tokens and tree. Returns whether another statement follows.
  bool next_statement() {
    lexer_.guard.begin_statement();
    return tokens_->next_statement(grammar_);
  }

  Lexicon& lexer() { return lexer_; }
  Grammar& grammar() { return grammar_; }
  [[nodiscard]] const Source& source() const { return *lexer_.source; }

 private:
  struct GuardedLexer final : Lexicon {
    GuardedLexer(Utf8Stream* input, LimitGuard limits) : Lexicon(input), guard(std::move(limits)) {}

    std::unique_ptr<antlr4::Token> nextToken() override {
      std::unique_ptr<antlr4::Token> next = Lexicon::nextToken();
      guard.check(*source, next->getType(), next->getStartIndex());
      return next;
    }

    LimitGuard guard;
    const Source* source = nullptr;
  };

  LimitGuard limits_;
  Utf8Stream input_;
  GuardedLexer lexer_{&input_, limits_};
  std::optional<StatementTokens> tokens_{&lexer_};
  Grammar grammar_{&*tokens_};
};

std::string_view text_of(const Source& source, const antlr4::Token* token);

/// The token less blanks at its ends, and less `dropped` last characters such as a separator.
WrittenName trimmed(const Source& source, const antlr4::Token* token, size_t dropped = 0);

/// The token at a leaf of a parse tree.
const antlr4::Token* token_of(antlr4::tree::ParseTree* leaf);

/// Quoted text without its quotes, and with backslash escapes undone.
std::string unquote(std::string_view quoted);

}  // namespace caffeine::importer
