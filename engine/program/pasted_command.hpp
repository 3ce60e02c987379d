#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace caffeine {

/// A command whose own arguments are the options. They keep their order, and none is a placeholder.
class PastedCommand {
 public:
  /// Held in place are the program, each `--dry-run`, each of the `kept` words, and any `--` before
  /// those, which decides whose they are. Throws an
  /// InputError if one of those is no argument, or if nothing is left to vary.
  PastedCommand(std::vector<std::string> words, std::span<const std::string> kept);

  /// One for each argument that is not held, `off` or `on`. The second `-I` is called `-I #2`.
  [[nodiscard]] std::vector<Parameter> parameters() const;
  [[nodiscard]] std::vector<std::string> held_arguments() const;

  [[nodiscard]] std::vector<std::string> words_for(TestView test) const;

  /// An option that loses its value takes the next word for it. So `-o out main.c` must not become
  /// `-o main.c`, nor `--exclude x --dry-run` become `--exclude --dry-run`. This says whether no
  /// option can take a held word, or a file that exists, in that way, and whether no file takes the
  /// place of one that the command has written, as in `tar cf out.tar a`.
  [[nodiscard]] bool is_safe(TestView test) const;

 private:
  [[nodiscard]] std::vector<size_t> positions_in(TestView test) const;
  [[nodiscard]] bool has_written(size_t position) const;

  std::vector<std::string> words_;
  std::vector<bool> is_held_;
  std::vector<std::filesystem::file_time_type>
      times_;  ///< Of the files that the words named at first.
};

}  // namespace caffeine
