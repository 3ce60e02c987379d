#include "analysis/report/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/support/text.hpp"

namespace caffeine {
namespace {

using Line = std::vector<std::string>;

std::string one_line(std::string_view text) {
  std::string line = printable(text, 2000);
  std::ranges::replace(line, '\t', ' ');
  return line;
}

Line escaped(const Line& cells, std::string (*escape)(std::string_view)) {
  Line line;
  std::ranges::transform(cells, std::back_inserter(line), escape);
  return line;
}

std::string padded(const std::string& text, size_t width, bool left) {
  const std::string gap(width - std::min(width, character_count(text)), ' ');
  return left ? text + gap : gap + text;
}

std::string end_line(std::string line) { return line.erase(line.find_last_not_of(' ') + 1) + '\n'; }

std::string text_table(const Section& section) {
  constexpr std::string_view gap = "  ";
  std::vector<Line> lines{escaped(section.header, one_line)};
  for (const Line& row : section.rows) lines.push_back(escaped(row, one_line));
  std::vector<size_t> widths(section.header.size());
  for (const Line& line : lines) {
    for (size_t i = 0; i < line.size(); ++i)
      widths[i] = std::max(widths[i], character_count(line[i]));
  }
  Line spanners;
  size_t column = 0;
  for (const auto& [heading, columns] : section.spanners) {
    size_t width = gap.size() * (columns - 1);
    for (size_t i = 0; i < columns; ++i) width += widths[column++];
    widths[column - 1] += std::max(width, character_count(heading)) - width;
    spanners.push_back(heading.empty()
                           ? std::string(width, ' ')
                           : fmt::format("{:-^{}}",
                                         heading.size() + 2 <= width ? " " + one_line(heading) + " "
                                                                     : one_line(heading),
                                         width));
  }
  std::string text = spanners.empty() ? "" : end_line(join(spanners, gap));
  for (Line& line : lines) {
    for (size_t i = 0; i < line.size(); ++i)
      line[i] = padded(line[i], widths[i], i < section.text_columns);
    text += end_line(join(line, gap));
  }
  return text;
}

std::string as_text(const Section& section) {
  std::string text = section.title.empty() ? "" : one_line(section.title) + '\n';
  if (!section.rows.empty()) text += text_table(section);
  for (const std::string& note : section.notes) text += one_line(note) + '\n';
  return text;
}

std::string markdown_text(std::string_view plain) {
  std::string text;
  for (const char letter : one_line(plain)) {
    if (letter == '<' || letter == '>' || letter == '&') {
      text += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : "&amp;";
      continue;
    }
    if (std::string_view("\\`*_[]|#~$!").find(letter) != std::string_view::npos) text += '\\';
    text += letter;
  }
  return text;
}

/// At the start of a line, blanks would begin code, and `-`, `+` or `1.` a list.
std::string markdown_paragraph(std::string_view plain) {
  std::string text = markdown_text(trim(plain));
  const size_t mark = text.find_first_not_of("0123456789");
  if (mark < text.size() &&
      std::string_view(mark == 0 ? "-+" : ".)").find(text[mark]) != std::string_view::npos)
    text.insert(mark, 1, '\\');
  return text + '\n';
}

std::string as_markdown(const Section& section) {
  std::vector<std::string> blocks;
  if (!section.title.empty()) blocks.push_back("**" + markdown_text(section.title) + "**\n");
  if (!section.rows.empty()) {
    Line header = section.header;
    size_t column = 0;
    for (const auto& [heading, columns] : section.spanners) {
      for (size_t i = 0; i < columns; ++i, ++column)
        header[column] = std::string(trim(heading + " " + header[column]));
    }
    Line rule(header.size(), "--:");
    std::fill_n(rule.begin(), std::min(section.text_columns, rule.size()), ":--");
    const auto line = [](const Line& cells) { return "| " + join(cells, " | ") + " |\n"; };
    blocks.push_back(line(escaped(header, markdown_text)) + line(rule));
    for (const Line& row : section.rows) blocks.back() += line(escaped(row, markdown_text));
  }
  for (const std::string& note : section.notes) blocks.push_back(markdown_paragraph(note));
  return join(blocks, "\n");
}

std::string latex_text(std::string_view plain) {
  std::string text;
  for (const char letter : one_line(plain)) {
    switch (letter) {
      case '\\': text += "\\textbackslash{}"; break;
      case '~': text += "\\textasciitilde{}"; break;
      case '^': text += "\\textasciicircum{}"; break;
      case '<': text += "\\textless{}"; break;
      case '>': text += "\\textgreater{}"; break;
      case '|': text += "\\textbar{}"; break;
      case '"': text += "\\texttt{\"}"; break;  // The default text font has none.
      case '`': text += "\\textasciigrave{}"; break;
      case '-':  // Doubled, these would become one dash or quotation mark.
      case '\'':
      case ',':
        if (text.ends_with(letter)) text += "{}";
        text += letter;
        break;
      case '[':  // At the start of a row these would be an argument of the \\ before.
      case '*': text += {'{', letter, '}'}; break;
      default:
        if (std::string_view("&%$#_{}").find(letter) != std::string_view::npos) text += '\\';
        text += letter;
    }
  }
  return text;
}

std::string latex_spanners(std::span<const Spanner> spanners) {
  Line cells;
  std::string rules;
  size_t column = 0;
  for (const auto& [heading, columns] : spanners) {
    cells.push_back(fmt::format("\\multicolumn{{{}}}{{c}}{{{}}}", columns, latex_text(heading)));
    if (!heading.empty())
      rules += fmt::format("\\cmidrule(lr){{{}-{}}}", column + 1, column + columns);
    column += columns;
  }
  return cells.empty() ? "" : join(cells, " & ") + " \\\\\n" + rules + '\n';
}

std::string latex_tabular(const Section& section, std::span<const Line> rows) {
  const auto line = [](const Line& cells) {
    return join(escaped(cells, latex_text), " & ") + " \\\\\n";
  };
  std::string alignment(section.header.size(), 'r');
  std::fill_n(alignment.begin(), std::min(section.text_columns, alignment.size()), 'l');
  std::string text = alignment.size() > 6 ? "\\footnotesize\\setlength{\\tabcolsep}{2pt}\n" : "";
  text += fmt::format("\\begin{{tabular}}{{{}}}\n\\toprule\n", alignment);
  text += latex_spanners(section.spanners) + line(section.header) + "\\midrule\n";
  for (const Line& row : rows) text += line(row);
  return text + "\\bottomrule\n\\end{tabular}\n";
}

std::string as_latex(const Section& section) {
  constexpr size_t most_rows = 40;  // A float does not break across pages.
  std::string notes;
  for (const std::string& note : section.notes) notes += "\\par " + latex_text(note) + '\n';
  if (section.rows.empty())
    return (section.title.empty() ? "" : "\\paragraph{" + latex_text(section.title) + "}\n") +
           notes;

  std::string text;
  for (std::span<const Line> rest = section.rows; !rest.empty();) {
    const std::span<const Line> rows = rest.first(std::min(rest.size(), most_rows));
    rest = rest.subspan(rows.size());
    text += fmt::format(
        "\\begin{{table}}\n\\centering\n\\caption{{{}{}}}\n\\smallskip\n{}{}\\end{{table}}\n",
        latex_text(section.title), text.empty() ? "" : ", continued", latex_tabular(section, rows),
        rest.empty() && !notes.empty() ? "\\smallskip\\footnotesize\n" + notes : "");
  }
  return text;
}

}  // namespace

std::vector<std::string> document_formats() { return {"text", "markdown", "latex"}; }

std::string render(std::span<const Section> document, std::string_view format) {
  const auto render_section = format == "markdown" ? as_markdown
                              : format == "latex"  ? as_latex
                                                   : as_text;
  std::vector<std::string> sections;
  std::ranges::transform(document, std::back_inserter(sections), render_section);
  return join(sections, "\n");
}

}  // namespace caffeine
