#include "importer/models/common/parsing.hpp"

#include <fmt/core.h>

#include <boost/locale/utf.hpp>

#include "engine/model/model.hpp"
#include "engine/support/text.hpp"

namespace caffeine::importer {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

class StopAtErrors final : public antlr4::DefaultErrorStrategy {
 public:
  explicit StopAtErrors(std::function<void(const SyntaxError&)> explain)
      : explain_(std::move(explain)) {}

  void sync(antlr4::Parser* /*parser*/) override {}
  void reportMatch(antlr4::Parser* /*parser*/) override {}

  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override {
    stop(*parser, error.getOffendingToken());
  }

  antlr4::Token* recoverInline(antlr4::Parser* parser) override {
    stop(*parser, parser->getCurrentToken());
    return nullptr;
  }

 private:
  void stop(antlr4::Parser& parser, const antlr4::Token* found) const {
    const size_t index = found->getTokenIndex();
    explain_({.found = found,
              .previous = index == 0 ? nullptr : parser.getTokenStream()->get(index - 1),
              .expected = parser.getExpectedTokens(),
              .rule = parser.getContext()});
  }

  std::function<void(const SyntaxError&)> explain_;
};

}  // namespace

void Utf8Stream::consume() {
  if (position_ < text_.size()) position_ += 1 + Utf8::trail_length(text_[position_]);
}

size_t Utf8Stream::LA(ssize_t ahead) {
  const char* next = text_.data() + position_;
  size_t character = 0;
  for (; ahead > 0; --ahead) {
    if (next == text_.data() + text_.size()) return antlr4::IntStream::EOF;
    character = Utf8::decode_valid(next);
  }
  return character;
}

std::string Utf8Stream::getText(const antlr4::misc::Interval& interval) {
  return std::string(text_.substr(interval.a, interval.b + 1 - interval.a));
}

bool StatementTokens::next_statement(antlr4::Parser& parser) {
  lazyInit();
  _tokens.erase(_tokens.begin(), _tokens.begin() + static_cast<ssize_t>(_p));
  for (size_t i = 0; i < _tokens.size(); ++i) {
    static_cast<antlr4::WritableToken&>(*_tokens[i]).setTokenIndex(i);
  }
  _p = 0;
  parser.reset();
  return LA(1) != antlr4::Token::EOF;
}

void SyntaxError::fail(const Source& source, std::string_view wanted, std::string hint) const {
  if (is(antlr4::Token::EOF)) {
    source.fail(previous ? previous->getStopIndex() + 1 : found->getStartIndex(),
                fmt::format("expected {}, but nothing follows", wanted), std::move(hint));
  }
  const std::string_view text = trim(text_of(source, found));
  if (text == "\"" || text == "'") source.fail(found->getStartIndex(), "this quote is not closed");
  source.fail(found->getStartIndex(),
              fmt::format("expected {}, but found {}", wanted,
                          text.empty() ? "the end of the line" : shown(text)),
              std::move(hint));
}

void stop_at_errors(antlr4::Parser& parser, std::function<void(const SyntaxError&)> explain) {
  parser.removeErrorListeners();
  parser.setErrorHandler(std::make_shared<StopAtErrors>(std::move(explain)));
  parser.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(
      antlr4::atn::PredictionMode::SLL);
}

void LimitGuard::check(const Source& source, size_t type, size_t offset) {
  if (std::ranges::count(close_, type) > 0) --depth_;
  if (std::ranges::count(open_, type) > 0 && ++depth_ > most_nesting) source.refuse_nesting(offset);
  values_ = type == value_ ? values_ + 1 : 0;
  if (values_ > most_values) source.refuse_values(offset);
  constexpr int most_tokens = 1'000'000;  // A parse tree takes up to a kilobyte for each.
  if (type != value_ && ++tokens_ > most_tokens)
    source.refuse(offset, "this statement has more names and signs than", most_tokens);
}

std::string_view text_of(const Source& source, const antlr4::Token* token) {
  const size_t start = token->getStartIndex();
  return source.text().substr(start, token->getStopIndex() + 1 - start);
}

WrittenName trimmed(const Source& source, const antlr4::Token* token, size_t dropped) {
  std::string_view text = text_of(source, token);
  text.remove_suffix(dropped);
  return {std::string(trim(text)), token->getStartIndex()};
}

const antlr4::Token* token_of(antlr4::tree::ParseTree* leaf) {
  return static_cast<antlr4::tree::TerminalNode*>(leaf)->getSymbol();
}

std::string unquote(std::string_view quoted) {
  constexpr std::string_view escapes = "ntrbf\\\"']";
  constexpr std::string_view meanings = "\n\t\r\b\f\\\"']";
  std::string text;
  for (size_t i = 1; i + 1 < quoted.size(); ++i) {
    const size_t escape = quoted[i] == '\\' ? escapes.find(quoted[i + 1]) : std::string_view::npos;
    if (escape != std::string_view::npos) ++i;
    text += escape == std::string_view::npos ? quoted[i] : meanings[escape];
  }
  return text;
}

}  // namespace caffeine::importer
