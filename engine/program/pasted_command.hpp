#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/model/model.hpp"

namespace caffeine {

/// A command whose own arguments are the options. They keep their order, and none is a placeholder.
class PastedCommand {
 public:
  /// Held in place are the program, each `--dry-run`, and each of the `kept` words. Throws an
  /// InputError if one of those is no argument, or if nothing is left to vary.
  PastedCommand(std::vector<std::string> words, std::span<const std::string> kept);

  /// One for each argument that is not held, `off` or `on`. The second `-I` is called `-I #2`.
  [[nodiscard]] std::vector<Parameter> parameters() const;
  [[nodiscard]] std::vector<std::string> held_arguments() const;

  [[nodiscard]] std::vector<std::string> words_for(TestView test) const;

  /// An option that loses its value takes the next word for it. So `-o out main.c` must not become
  /// `-o main.c`, nor `--exclude x --dry-run` become `--exclude --dry-run`. This says whether no
  /// option can take a held word, or a file that exists, in that way.
  [[nodiscard]] bool is_safe(TestView test) const;

 private:
  [[nodiscard]] std::vector<size_t> positions_in(TestView test) const;

  std::vector<std::string> words_;
  std::vector<bool> is_held_;
};

}  // namespace caffeine
