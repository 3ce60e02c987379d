#include "engine/program/pasted_command.hpp"

#include <fmt/format.h>

#include <map>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace caffeine {
namespace {

bool is_option(std::string_view word) { return word.size() > 1 && word.starts_with('-'); }

bool is_dry_run(std::string_view word) {
  const std::string_view name = word.substr(0, word.find('='));
  return name == "--dry-run" || name == "-dry-run" || name == "--dryrun";
}

/// One time stands for all that is no file.
std::filesystem::file_time_type time_of(const std::string& word) {
  std::error_code is_no_file;
  return std::filesystem::last_write_time(word, is_no_file);
}

bool names_a_file(const std::string& word) { return time_of(word) != time_of(""); }

}  // namespace

PastedCommand::PastedCommand(std::vector<std::string> words, std::span<const std::string> kept)
    : words_(std::move(words)) {
  const auto arguments = std::span(words_).subspan(1);
  for (const std::string& word : kept) {
    if (std::ranges::count(arguments, word) == 0)
      throw InputError(
          fmt::format("--keep names '{}', which is no argument of the command", printable(word)),
          suggest(word, arguments));
  }
  is_held_.push_back(true);
  for (const std::string& word : arguments)
    is_held_.push_back(is_dry_run(word) || std::ranges::count(kept, word) > 0);
  for (size_t i = 0; i < words_.size(); ++i) {
    times_.push_back(time_of(words_[i]));
    if (words_[i] == "--" && std::count(is_held_.begin() + i, is_held_.end(), true) > 0)
      is_held_[i] = true;
  }
  if (std::ranges::count(is_held_, false) == 0)
    throw InputError("the command has no argument that could be left out",
                     "paste it after --, without quotes around the whole");
}

std::vector<Parameter> PastedCommand::parameters() const {
  std::vector<Parameter> parameters;
  std::map<std::string, int> uses;
  for (size_t i = 0; i < words_.size(); ++i) {
    if (is_held_[i]) continue;
    const std::string word = words_[i].empty() ? "''" : valid_utf8(words_[i]);
    std::string name = word;
    while (uses[name] > 0) name = fmt::format("{} #{}", word, ++uses[word]);
    uses[name] = 1;
    parameters.push_back(Parameter::list(std::move(name), {"off", "on"}));
  }
  return parameters;
}

std::vector<std::string> PastedCommand::held_arguments() const {
  std::vector<std::string> held = words_for(Test(words_.size()));
  held.erase(held.begin());
  return held;
}

std::vector<size_t> PastedCommand::positions_in(TestView test) const {
  std::vector<size_t> positions;
  for (size_t i = 0, parameter = 0; i < words_.size(); ++i) {
    if (is_held_[i] || test[parameter++] > 0) positions.push_back(i);
  }
  return positions;
}

std::vector<std::string> PastedCommand::words_for(TestView test) const {
  std::vector<std::string> words;
  for (const size_t position : positions_in(test)) words.push_back(words_[position]);
  return words;
}

bool PastedCommand::has_written(size_t position) const {
  return time_of(words_[position]) != times_[position];
}

bool PastedCommand::is_safe(TestView test) const {
  const auto is_taken = [&](size_t option, size_t next) {
    const std::string& word = words_[option];
    return next > option + 1 && is_option(word) && word != "--" && !is_dry_run(word) &&
           word.find('=') == std::string::npos && !is_option(words_[option + 1]) &&
           (is_held_[next] || names_a_file(words_[next]));
  };
  const std::vector<size_t> positions = positions_in(test);
  const auto lacks = [&](size_t position) {
    return !std::ranges::binary_search(positions, position);
  };
  for (size_t i = 1; i < words_.size(); ++i) {
    // An output goes only with the word that announces it.
    if (lacks(i) && has_written(i) && (!lacks(i - 1) || names_a_file(words_[i - 1]))) return false;
  }
  return std::ranges::adjacent_find(positions, is_taken) == positions.end();
}

}  // namespace caffeine
