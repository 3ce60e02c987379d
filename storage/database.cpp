#include "storage/database.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cerrno>
#include <cstdlib>
#include <thread>

#include "engine/support/error.hpp"
#include "engine/support/units.hpp"
#include "storage/schema.hpp"

namespace caffeine {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

Duration lock_timeout() {
  const char* const setting = std::getenv("CAFFEINE_LOCK_TIMEOUT");
  return setting == nullptr ? 30s : parse_duration(setting);
}

InputError refusal(const fs::path& path, std::string message, std::string hint) {
  return InputError(Diagnostic{{.file = path.string()}, std::move(message), std::move(hint)});
}

InputError not_ours(const fs::path& path) {
  return refusal(path, "this is not a caffeine database",
                 "it was left untouched; name another file");
}

std::runtime_error failure(const fs::path& path, std::string_view message, std::string_view hint) {
  return std::runtime_error(fmt::format("{}: {}\n  hint: {}", path.string(), message, hint));
}

constexpr std::string_view use_another_disk =
    "keep the database on another disk, such as a local one: name it with --db, or put a symbolic "
    "link to it here";

/// SQLite would report a lock that cannot be had as one that is taken, or as a failing disk. This
/// asks through its own descriptor, since closing another would drop all our locks on the file.
bool has_locks(sqlite3* connection) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  if (file->pMethods == nullptr) return true;
  errno = 0;
  if (file->pMethods->xLock(file, SQLITE_LOCK_SHARED) != SQLITE_OK)
    return errno != ENOLCK && errno != ENOSYS && errno != EOPNOTSUPP && errno != EINVAL;
  file->pMethods->xUnlock(file, SQLITE_LOCK_NONE);
  return true;
}

std::string advice(int code) {
  switch (code) {
    case SQLITE_BUSY: return "another program is holding it. Try again when that one is done";
    case SQLITE_FULL: return "finished runs are kept. Free some space and run the command again";
    case SQLITE_IOERR: return "the disk may be full. Finished runs are kept; run the command again";
    case SQLITE_READONLY: return "the file and its folder must be writable for this command";
    case SQLITE_CORRUPT:
      return "the file is damaged or cut short. Restore a copy, or try .recover in sqlite3";
    case SQLITE_CANTOPEN: return "check the folder, its permissions and the limit on open files";
    default: return "nothing was lost";
  }
}

struct Binder {
  SQLite::Statement& statement;
  int index;

  void operator()(std::monostate /*null*/) const { statement.bind(index); }
  void operator()(int64_t number) const { statement.bind(index, number); }
  void operator()(std::string_view text) const { statement.bind(index, std::string(text)); }
  void operator()(const std::string* text) const { statement.bindNoCopy(index, *text); }
};

std::string immutable_uri(const fs::path& path) {
  std::string uri = "file:";
  for (const unsigned char byte : path.string()) uri += fmt::format("%{:02x}", byte);
  return uri + "?immutable=1";
}

}  // namespace

int64_t SqlRow::integer() { return statement_.getColumn(next_++).getInt64(); }
std::string SqlRow::text() { return statement_.getColumn(next_++).getString(); }

size_t SqlRow::position_among(std::span<const std::string_view> names) {
  const std::string name = text();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::runtime_error("the database holds the unknown word " + name);
  return found - names.begin();
}

Database::Database(fs::path path, Sharing sharing) : path_(std::move(path)), sharing_(sharing) {
  if (fs::is_directory(path_)) throw not_ours(path_);
}

Database::Database(fs::path path, Missing missing, Sharing sharing)
    : Database(std::move(path), sharing) {
  if (!fs::exists(path_) && missing == Missing::refuse) {
    throw refusal(path_, "there is no such database",
                  "check the path; 'caffeine run' and 'caffeine model import' make a new one");
  }
  if (path_.has_parent_path()) fs::create_directories(path_.parent_path());
  explaining_errors([&] { open(); });
}

Database::Database(Database&&) noexcept = default;
Database::~Database() = default;

Database Database::for_reading(fs::path path, Sharing sharing) {
  Database database(std::move(path), sharing);
  database.explaining_errors([&] {
    if (fs::exists(database.path_)) {
      database.connect(
          SQLITE_OPEN_READWRITE);  // Read-only, it could not remove the files it makes.
    } else {
      database.connection_ = std::make_unique<SQLite::Database>(":memory:", SQLITE_OPEN_READWRITE);
    }
    database.migrate_in_memory();
  });
  return database;
}

/// Returns whether the file can be written.
bool Database::connect(int flags) {
  const fs::path file =
      fs::weakly_canonical(fs::absolute(path_));  // The journal is never beside a link.
  const fs::path journal = file.string() + "-wal";
  const bool has_wal = fs::exists(journal);
  // Reading a WAL database makes files beside it. An archive must do without, and not be left any.
  // While both are there, someone else may be writing, and they are used.
  const bool archived =
      fs::exists(file) && !(has_wal && fs::exists(file.string() + "-shm")) &&
      (access(file.c_str(), W_OK) != 0 || access(file.parent_path().c_str(), W_OK) != 0);
  const bool alone = archived || sharing_ == Sharing::unshared;
  std::error_code absent;
  const bool has_journal = fs::file_size(journal, absent) > 0 && !absent;
  const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(lock_timeout());
  connection_ = std::make_unique<SQLite::Database>(
      archived && !has_journal ? immutable_uri(file) : file.string(),
      archived ? SQLITE_OPEN_READONLY | SQLITE_OPEN_URI : flags, static_cast<int>(timeout.count()),
      alone ? "unix-none" : "");
  // In this mode the index of a WAL is kept in memory, and not in a -shm file.
  if (alone) connection_->exec("PRAGMA locking_mode = EXCLUSIVE");
  if (!has_locks(connection_->getHandle()))
    throw failure(path_, "its file system has no locks, which a database needs", use_another_disk);

  // Closing would fold someone else's journal into their file.
  sqlite3_db_config(connection_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_journal ? 1 : 0,
                    nullptr);
  return !is_read_only();
}

void Database::open() {
  const bool writable = connect(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  writable ? migrate() : migrate_in_memory();
  if (!writable) return;
  sqlite3_db_config(connection_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
  if (sharing_ == Sharing::unshared) {
    connection_->exec("PRAGMA journal_mode = DELETE; PRAGMA synchronous = NORMAL");
    return;
  }

  // Two processes that switch at once are not made to wait for each other.
  const auto deadline = std::chrono::steady_clock::now() + lock_timeout();
  while (connection_->tryExec("PRAGMA journal_mode = WAL") == SQLITE_BUSY &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(10ms);
  }
  connection_->exec("PRAGMA synchronous = NORMAL");
}

size_t Database::stored_version() {
  int64_t version = 0;
  snapshot([&] {
    const int64_t stamp = integer("PRAGMA application_id");
    version = integer("PRAGMA user_version");
    const bool is_new =
        stamp == 0 && version == 0 && integer("SELECT count(*) FROM sqlite_schema") == 0;
    if (!is_new && (stamp != application_id || version < 1)) throw not_ours(path_);
    if (version > std::ssize(migrations())) {
      throw refusal(
          path_,
          fmt::format("a newer caffeine wrote this database (schema {}; this one knows {})",
                      version, migrations().size()),
          "it was left untouched; upgrade caffeine");
    }
  });
  return static_cast<size_t>(version);
}

void Database::migrate() {
  if (stored_version() == migrations().size()) return;
  transaction([&] {  // Another process may have done it while we waited for the lock.
    for (const Migration& step : migrations().subspan(stored_version())) {
      connection_->exec(step.additions);
      connection_->exec(step.alterations);
    }
    connection_->exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                  application_id, migrations().size()));
  });
}

void Database::migrate_in_memory() {
  connection_->exec("PRAGMA temp_store = MEMORY");
  for (const Migration& step : migrations().subspan(stored_version())) {
    std::string script = step.additions;
    boost::replace_all(script, "CREATE TABLE", "CREATE TEMP TABLE");
    boost::replace_all(script, "CREATE VIEW", "CREATE TEMP VIEW");
    connection_->exec(script);
  }
  connection_->exec("PRAGMA query_only = ON");
}

bool Database::is_read_only() const {
  return sqlite3_db_readonly(connection_->getHandle(), "main") != 0;
}

void Database::keep_in_memory(const std::string& table) {
  if (integer("SELECT 1 FROM sqlite_temp_schema WHERE name = ?", {table}) != 0) return;
  const std::string creation =
      text("SELECT sql FROM sqlite_schema WHERE name = ?", {table}).value();
  run("PRAGMA query_only = OFF");
  run(boost::replace_first_copy(creation, "CREATE", "CREATE TEMP"));
  run(fmt::format("INSERT INTO temp.{0} SELECT * FROM main.{0}", table));
}

bool Database::make_private() {
  constexpr fs::perms others = fs::perms::group_all | fs::perms::others_all;
  const std::string file = fs::weakly_canonical(path_);
  return std::ranges::all_of(std::array{file, file + "-wal", file + "-shm"}, [&](const auto& part) {
    std::error_code error;
    fs::permissions(part, others, fs::perm_options::remove, error);
    return !fs::exists(part) || (fs::status(part).permissions() & others) == fs::perms::none;
  });
}

void Database::compact() {
  run("VACUUM");
  run("PRAGMA wal_checkpoint(TRUNCATE)");
}

void Database::query(const std::string& sql, Bindings bindings,
                     const std::function<void(SqlRow)>& visit) {
  explaining_errors([&] {
    // Taken out while in use: `visit` may run the same query, and an exception finalizes it.
    std::unique_ptr<SQLite::Statement>& kept = statements_[sql];
    auto statement =
        kept ? std::move(kept) : std::make_unique<SQLite::Statement>(*connection_, sql);
    int index = 0;
    for (const SqlValue& bound : bindings) std::visit(Binder{*statement, ++index}, bound.value);
    while (statement->executeStep()) visit(SqlRow(*statement));
    statement->reset();
    kept = std::move(statement);
  });
}

int64_t Database::run(const std::string& sql, Bindings bindings) {
  query(sql, bindings, [](SqlRow /*row*/) {});
  return sqlite3_changes(connection_->getHandle());
}

int64_t Database::integer(const std::string& sql, Bindings bindings) {
  int64_t number = 0;
  query(sql, bindings, [&](SqlRow row) { number = row.integer(); });
  return number;
}

std::optional<std::string> Database::text(const std::string& sql, Bindings bindings) {
  std::optional<std::string> text;
  query(sql, bindings, [&](SqlRow row) { text = row.text(); });
  return text;
}

void Database::transaction(const std::function<void()>& change) {
  enclosed("BEGIN IMMEDIATE", change);
}
void Database::snapshot(const std::function<void()>& read) { enclosed("BEGIN", read); }

void Database::enclosed(const char* begin, const std::function<void()>& body) {
  if (in_transaction_) {
    body();
    return;
  }
  run(begin);
  in_transaction_ = true;
  try {
    body();
    run("COMMIT");
  } catch (...) {
    in_transaction_ = false;
    connection_->tryExec("ROLLBACK");  // SQLite may have done so already.
    throw;
  }
  in_transaction_ = false;
}

void Database::explaining_errors(const std::function<void()>& action) const {
  try {
    action();
  } catch (const SQLite::Exception& error) {
    const int code = error.getErrorCode() & 0xFF;
    if (code == SQLITE_NOTADB) throw not_ours(path_);
    if (code == SQLITE_CORRUPT) throw refusal(path_, error.what(), advice(code));
    throw failure(path_, error.what(), advice(code));
  }
}

}  // namespace caffeine
