// Checks a suite and its bound against a DIMACS model, with CaDiCaL and nothing of caffeine's.
//
//   plain-check MODEL.cnf SUITE.tsv STRENGTH [BOUND]
//
// STRENGTH is 2 or 3. BOUND has a tuple a line, as literals. It prints how many tuples are covered,
// or else what is wrong.

#include <algorithm>
#include <cadical.hpp>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Literals = std::vector<int>;
using Bits = std::vector<uint64_t>;

void require(bool condition, const char* what) {
  if (condition) return;
  std::cerr << what << '\n';
  std::exit(1);
}

Literals numbers_in(const std::string& line) {
  std::istringstream words(line);
  Literals numbers;
  for (int number = 0; words >> number;) numbers.push_back(number);
  return numbers;
}

class PlainChecker {
 public:
  explicit PlainChecker(const char* model) {
    solver_.set("quiet", 1);
    solver_.set("profile", 0);
    std::ifstream file(model);
    for (std::string line; std::getline(file, line);) {
      if (line.starts_with("p cnf")) variables_ = numbers_in(line.substr(5)).front();
      if (line.starts_with("c p show")) shown_ = numbers_in(line.substr(8));
      for (const int literal : numbers_in(line)) solver_.add(literal);
    }
    std::erase(shown_, 0);
    std::ranges::sort(shown_);
    const bool shows_all = shown_.empty();
    for (int variable = 1; variable <= variables_; ++variable) {
      solver_.freeze(variable);
      if (shows_all) shown_.push_back(variable);
    }
    columns_.resize(2 * shown_.size());
  }

  void check_rows(const char* suite) {
    std::ifstream file(suite);
    std::string line;
    std::getline(file, line);
    for (size_t row = 0; std::getline(file, line); ++row) {
      for (Bits& column : columns_) column.resize(row / 64 + 1);
      Literals test;
      for (size_t start = 0; start < line.size();
           start = std::min(line.find('\t', start), line.size()) + 1) {
        const size_t column = 2 * test.size() + (line[start] == 't' ? 1 : 0);
        columns_.at(column)[row / 64] |= uint64_t{1} << row % 64;
        test.push_back(literal(column));
      }
      require(test.size() == shown_.size() && is_possible(test), "a row is invalid");
    }
  }

  /// Returns how many tuples of the strength are covered.
  uint64_t check_coverage(int strength) {
    const size_t count = columns_.size();
    std::vector<std::vector<bool>> together(count, std::vector<bool>(count));
    uint64_t covered = 0;
    for (size_t a = 0; a < count; ++a) {
      Literals absent;
      for (size_t b = (a | 1) + 1; b < count; ++b) {
        together[a][b] = meet(columns_[a], columns_[b]);
        covered += together[a][b] ? 1 : 0;
        if (!together[a][b]) absent.push_back(literal(b));
      }
      require(!is_possible_with_any({literal(a)}, absent), "a pair is missing");
    }
    return strength == 2 ? covered : check_triples(together);
  }

  void check_bound(const char* bound) {
    std::ifstream file(bound);
    int some_earlier = ++variables_;
    add({-some_earlier});
    for (std::string line; std::getline(file, line);) {
      const Literals tuple = numbers_in(line);
      require(is_possible(tuple), "a tuple of the bound is invalid");
      require(!is_possible_with_any(tuple, {some_earlier}), "a test holds two tuples of the bound");
      const int own = ++variables_;
      for (const int member : tuple) add({-own, member});
      add({-++variables_, own, some_earlier});
      some_earlier = variables_;
    }
  }

 private:
  [[nodiscard]] int literal(size_t column) const {
    return column % 2 == 1 ? shown_[column / 2] : -shown_[column / 2];
  }

  static bool meet(const Bits& a, const Bits& b) {
    for (size_t i = 0; i < a.size(); ++i) {
      if ((a[i] & b[i]) != 0) return true;
    }
    return false;
  }

  uint64_t check_triples(const std::vector<std::vector<bool>>& together) {
    uint64_t covered = 0;
    for (size_t a = 0; a < columns_.size(); ++a) {
      for (size_t b = a + 1; b < columns_.size(); ++b) {
        if (!together[a][b]) continue;
        Bits both = columns_[a];
        for (size_t i = 0; i < both.size(); ++i) both[i] &= columns_[b][i];
        Literals absent;
        for (size_t c = (b | 1) + 1; c < columns_.size(); ++c) {
          if (meet(both, columns_[c])) {
            ++covered;
          } else if (together[a][c] && together[b][c]) {
            absent.push_back(literal(c));
          }
        }
        require(!is_possible_with_any({literal(a), literal(b)}, absent), "a triple is missing");
      }
    }
    return covered;
  }

  void add(const Literals& clause) {
    for (const int member : clause) solver_.add(member);
    solver_.add(0);
  }

  bool is_possible(const Literals& assumed) {
    for (const int member : assumed) solver_.assume(member);
    return solver_.solve() == 10;
  }

  bool is_possible_with_any(const Literals& assumed, const Literals& others) {
    if (others.empty()) return false;
    for (const int other : others) solver_.constrain(other);
    solver_.constrain(0);
    return is_possible(assumed);
  }

  CaDiCaL::Solver solver_;
  int variables_ = 0;
  Literals shown_;
  std::vector<Bits> columns_;  ///< The rows in which each variable is false, and true.
};

}  // namespace

int main(int count, char** arguments) {
  require(count == 4 || count == 5, "usage: plain-check MODEL.cnf SUITE.tsv STRENGTH [BOUND]");
  PlainChecker checker(arguments[1]);
  checker.check_rows(arguments[2]);
  const uint64_t covered = checker.check_coverage(numbers_in(arguments[3]).at(0));
  if (count == 5) checker.check_bound(arguments[4]);
  std::cout << covered << '\n';
}
