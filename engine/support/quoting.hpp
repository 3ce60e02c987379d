#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Users' text stays text in a spreadsheet and in a shell.
namespace caffeine {

/// An RFC 4180 cell. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_cell(std::string_view text);

/// A cell for tab-separated text: quoted only where a reader would otherwise misread it.
std::string tsv_cell(std::string_view text);

/// Whether the cell starts with such an apostrophe, which a reader is to drop.
bool is_guarded_cell(std::string_view cell);

/// Splits as a shell does, by blanks, quotes and backslashes, and expands nothing. Returns nothing
/// if a quote is left open. A `|` that is neither quoted nor escaped becomes `bare_bar`.
std::optional<std::vector<std::string>> split_words(std::string_view line, char bare_bar = '|');

/// What a shell reads as exactly this argument, and as exactly these.
std::string shell_word(std::string_view word);
std::string shell_words(std::span<const std::string> words);

/// The same for a command and its arguments.
std::string shell_line(std::span<const std::string> words);

/// The same for a terminal to show: `printf` makes the control characters.
std::string pasteable_line(std::span<const std::string> words);

/// With `\u001b` and the like for each control character but the tab and the line feed. JSON stays
/// JSON with the same meaning.
std::string with_controls_escaped(std::string_view text);

}  // namespace caffeine
