#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace SQLite {
class Database;
class Statement;
}  // namespace SQLite

namespace caffeine {

/// A value for a `?` in a statement.
struct SqlValue {
  SqlValue(std::integral auto number) : value(static_cast<int64_t>(number)) {}
  SqlValue(std::string_view text) : value(text) {}
  SqlValue(const std::string& text) : value(&text) {}  // It is not copied, and may be long.
  SqlValue(const std::optional<std::string>& text) {
    if (text) value = &*text;
  }

  std::variant<std::monostate, int64_t, std::string_view, const std::string*> value;
};

/// One row of a result, read from left to right.
class SqlRow {
 public:
  explicit SqlRow(SQLite::Statement& statement) : statement_(statement) {}
  int64_t integer();
  uint64_t count() { return static_cast<uint64_t>(integer()); }
  std::string text();

  /// The enumerator whose name the cell holds.
  template <typename Enum>
  Enum choice(std::span<const std::string_view> names) {
    return static_cast<Enum>(position_among(names));
  }

 private:
  size_t position_among(std::span<const std::string_view> names);

  SQLite::Statement& statement_;
  int next_ = 0;
};

/// An open database of ours, at the current schema. One thread uses it at a time. Errors name the
/// file and say what to do.
class Database {
 public:
  enum class Missing : uint8_t { create, refuse };
  /// A file that is `unshared` has one user at a time, and then needs neither locks nor WAL.
  enum class Sharing : uint8_t { shared, unshared };
  using Bindings = const std::vector<SqlValue>&;

  /// Migrates an older schema. Throws an InputError, with the file untouched, if it is newer or not
  /// ours.
  Database(std::filesystem::path path, Missing missing, Sharing sharing = Sharing::shared);

  /// One that neither changes nor migrates the file. If that is absent or still empty, it holds
  /// nothing.
  static Database for_reading(std::filesystem::path path, Sharing sharing = Sharing::shared);

  Database(Database&&) noexcept;
  ~Database();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Returns the number of rows that it changed.
  int64_t run(const std::string& sql, Bindings bindings = {});
  void query(const std::string& sql, Bindings bindings, const std::function<void(SqlRow)>& visit);

  /// The first cell of the last row.
  int64_t integer(const std::string& sql, Bindings bindings = {});
  std::optional<std::string> text(const std::string& sql, Bindings bindings = {});

  /// All that `change` does is committed, or none of it. Other writers wait.
  void transaction(const std::function<void()>& change);

  /// All that `read` sees is one state of the database. Writers go on meanwhile.
  void snapshot(const std::function<void()>& read);

  [[nodiscard]] bool is_read_only() const;

  /// From now on a copy in memory stands for this table, and can be written even if the file
  /// cannot.
  void keep_in_memory(const std::string& table);

  /// Takes all permissions on the file and its journal from others. Returns whether that worked.
  bool make_private();

  /// Gives the space of deleted rows back to the file system.
  void compact();

 private:
  Database(std::filesystem::path path, Sharing sharing);
  bool connect(int flags);
  size_t stored_version();
  void open();
  void migrate();
  void migrate_in_memory();
  void enclosed(const char* begin, const std::function<void()>& body);
  void explaining_errors(const std::function<void()>& action) const;

  std::filesystem::path path_;
  Sharing sharing_;
  std::unique_ptr<SQLite::Database> connection_;
  std::map<std::string, std::unique_ptr<SQLite::Statement>> statements_;
  bool in_transaction_ = false;
};

}  // namespace caffeine
