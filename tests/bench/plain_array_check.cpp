// Checks that a suite of a --shape with equal sizes has every tuple, with nothing of caffeine's.
//
//   plain-array-check SUITE.tsv STRENGTH VALUES

#include <cstdint>
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Column = std::vector<uint32_t>;

struct Check {
  std::vector<Column> columns;
  uint32_t values = 0;

  /// `codes` has each row's values of the columns so far, as a number below `tuples`.
  [[nodiscard]] bool covers(const Column& codes, uint32_t tuples, size_t first, int left) const {
    Column longer(left > 1 ? codes.size() : 0);
    for (size_t column = first; column + left <= columns.size(); ++column) {
      const Column& cells = columns[column];
      std::vector<char> seen(left == 1 ? size_t{tuples} * values : 0);
      size_t missing = seen.size();
      for (size_t row = 0; row < codes.size() && (left > 1 || missing > 0); ++row) {
        const uint32_t code = codes[row] * values + cells[row];
        if (left > 1) {
          longer[row] = code;
        } else {
          missing -= 1 - seen[code];
          seen[code] = 1;
        }
      }
      if (missing > 0 || (left > 1 && !covers(longer, tuples * values, column + 1, left - 1)))
        return false;
    }
    return true;
  }
};

}  // namespace

int main(int count, char** words) {
  if (count != 4) return 2;
  Check check{.values = static_cast<uint32_t>(std::stoi(words[3]))};
  std::ifstream file(words[1]);
  std::string line;
  std::getline(file, line);
  std::istringstream header(line);
  for (std::string name; header >> name;) check.columns.emplace_back();
  bool is_valid = !check.columns.empty();
  while (std::getline(file, line)) {
    std::istringstream cells(line);
    for (Column& column : check.columns)
      is_valid &= cells >> column.emplace_back() && column.back() < check.values;
  }
  if (is_valid && check.covers(Column(check.columns[0].size()), 1, 0, std::stoi(words[2])))
    return 0;
  std::cerr << (is_valid ? "a tuple is missing\n" : "a cell is no value\n");
  return 1;
}
