#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/model.hpp"

namespace caffeine {

/// Of a model whose parameters are differences. No file gives its model this name.
inline constexpr std::string_view differences_model_name = "{file}";

/// The values of a difference.
inline constexpr int good_side = 0;
inline constexpr int bad_side = 1;

inline constexpr size_t most_differences = 20'000;

/// It holds no secrets. A side has nothing where it lacks the key, the lines or the file.
struct Difference {
  std::string name;
  std::optional<std::string> good;
  std::optional<std::string> bad;
};

/// Two files or two folders. A test takes each difference from one of them, and so is a *mixture*.
struct Sides {
  /// Makes its path hold the mixture, whatever the last test did to it.
  using Writer = std::function<void(TestView)>;

  std::string name;  ///< Of the bad side, and of each mixture.
  std::vector<Difference> differences;
  std::string digest;           ///< It changes when a side does.
  bool has_bad_layout = false;  ///< Whether even the good side's mixture differs from it in form.

  /// A writer may keep what it needs again in the folder `aside`, which exists.
  std::function<Writer(const std::filesystem::path& path, const std::filesystem::path& aside)>
      writer_at;
  std::function<void(TestView, const std::filesystem::path&)> save;
  std::function<std::string(std::string_view)> without_secrets;
};

}  // namespace caffeine
