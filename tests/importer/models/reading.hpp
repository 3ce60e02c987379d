#pragma once

#include <doctest/doctest.h>

#include <string>

#include "importer/models/model_files.hpp"
#include "tests/support/random_models.hpp"

namespace caffeine::testing {

inline ImportedModel imported(const std::string& format, std::string text) {
  return parse_model({"sample.txt", std::move(text)}, format);
}

inline std::vector<Test> valid_tests(const Model& model) {
  return valid_tests(model, standing_constraints(model));
}

inline size_t valid_count(const std::string& format, std::string text) {
  return valid_tests(imported(format, std::move(text)).model).size();
}

/// The whole message of the error that the text causes, or nothing.
inline std::string error_of(const std::string& format, std::string text) {
  try {
    imported(format, std::move(text));
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

inline std::string warnings_of(const ImportedModel& result) {
  std::string text;
  for (const Diagnostic& warning : result.warnings) text += render(warning, "warning") + "\n";
  return text;
}

struct Count {
  std::string text;
  size_t valid;
};

/// Each text, between `before` and `after`, leaves that many tests valid.
inline void check_counts(const std::string& format, const std::string& before,
                         const std::string& after, const std::vector<Count>& counts) {
  for (const Count& count : counts) {
    CAPTURE(count.text);
    CHECK(valid_count(format, before + count.text + after) == count.valid);
  }
}

inline std::string repeated(const std::string& text, int times) {
  std::string whole;
  while (times-- > 0) whole += text;
  return whole;
}

struct Mistake {
  std::string text;
  std::vector<std::string> message_parts;
};

inline void check_mistakes(const std::string& format, const std::string& before,
                           const std::vector<Mistake>& mistakes) {
  for (const Mistake& mistake : mistakes) {
    const std::string message = error_of(format, before + mistake.text);
    for (const std::string& part : mistake.message_parts) {
      INFO(mistake.text.substr(0, 200), "\ngives: ", message, "\nlacks: ", part);
      CHECK(message.find(part) != std::string::npos);
    }
  }
}

}  // namespace caffeine::testing
