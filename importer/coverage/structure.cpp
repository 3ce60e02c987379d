#include "importer/coverage/structure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/support/text.hpp"
#include "importer/tables/delimited.hpp"

namespace caffeine::coverage {
namespace {

using selection::Branch;
using Cells = std::span<const std::string>;

std::optional<size_t> column_of(Cells header, std::string_view heading) {
  const auto found = std::ranges::find(header, heading, fold_case);
  return found == header.end() ? std::nullopt : std::optional(found - header.begin());
}

int rate_structure_header(Cells cells) {
  const bool says_more =
      column_of(cells, "parent") || column_of(cells, "file") || column_of(cells, "function");
  return column_of(cells, "branch") && says_more ? 1 : 0;
}

class BranchFinder {
 public:
  BranchFinder(const TextFile& file, const std::vector<Branch>& branches) : file_(file) {
    for (size_t i = 0; i < branches.size(); ++i) {
      const std::string_view name = branches[i].name;
      whole_names_.emplace(name, i);
      for (size_t slash = 0; (slash = name.find('/', slash)) != std::string_view::npos;) {
        endings_.emplace(name.substr(++slash), i);
      }
      short_names_.emplace_back(name.substr(name.rfind('/') + 1));
    }
  }

  [[nodiscard]] size_t find(const std::string& name, int line) const {
    if (const auto whole = whole_names_.find(name); whole != whole_names_.end())
      return whole->second;
    const size_t matches = endings_.count(name);
    if (matches == 1) return endings_.find(name)->second;
    throw InputError(Diagnostic{
        place_at_line(file_, line),
        fmt::format("{} named '{}'", matches == 0 ? "no branch is" : "several branches are",
                    printable(name)),
        matches == 0 ? suggest(name, short_names_) : "put the file's folder in front"});
  }

 private:
  const TextFile& file_;
  std::map<std::string_view, size_t> whole_names_;
  std::multimap<std::string_view, size_t> endings_;
  std::vector<std::string> short_names_;
};

void refuse_cycles(const TextFile& file, const std::vector<Branch>& branches) {
  std::vector<std::optional<size_t>> reached_from(branches.size());
  for (size_t start = 0; start < branches.size(); ++start) {
    std::optional<size_t> next = start;
    for (; next && !reached_from[*next]; next = branches[*next].parent) reached_from[*next] = start;
    if (next && reached_from[*next] == start) {
      throw InputError(
          Diagnostic{{.file = file.name},
                     fmt::format("'{}' is inside itself", printable(branches[*next].name)),
                     "leave the parent of an outermost branch empty"});
    }
  }
}

}  // namespace

void state_structure(const TextFile& file, selection::OutcomeTable& table) {
  const BranchFinder finder(file, table.branches);
  std::vector<std::string> header;
  read_table(file, rate_structure_header, [&](const Record& record) {
    if (header.empty() || record.cells == header) {
      header = record.cells;
      return;
    }
    const auto cell = [&](std::string_view heading) {
      const auto column = column_of(header, heading);
      return column ? &record.cells[*column] : nullptr;
    };
    Branch& branch = table.branches[finder.find(*cell("branch"), record.line)];
    if (const std::string* parent = cell("parent")) {
      branch.parent.reset();
      if (!parent->empty()) branch.parent = finder.find(*parent, record.line);
    }
    if (const std::string* name = cell("file"); name && !name->empty()) branch.file = *name;
    if (const std::string* name = cell("function"); name && !name->empty()) branch.function = *name;
  });
  if (header.empty()) {
    throw InputError(Diagnostic{{.file = file.name},
                                "the header is missing",
                                "begin with a row of branch and any of parent, file and function"});
  }
  refuse_cycles(file, table.branches);
  if (column_of(header, "parent")) table.nesting_known = true;
}

}  // namespace caffeine::coverage
