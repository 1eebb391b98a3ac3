#include "wherein/store/store.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <chrono>
#include <map>
#include <thread>

#include "wherein/base/bytes.h"
#include "wherein/base/error.h"

namespace wherein {
namespace {

constexpr std::chrono::milliseconds kRetryPause{2};
constexpr int kMostRetries = std::chrono::minutes(5) / kRetryPause;

// SQLite's own handler backs off to 100 ms, and then misses the short gaps between a bulk writer's transactions.
int RetryWhenBusy(void* /*context*/, int retries) {
  std::this_thread::sleep_for(kRetryPause);
  return retries < kMostRetries ? 1 : 0;
}

template <typename Work>
auto Explaining(const Path& file, Work work) {
  try {
    return work();
  } catch (const SQLite::Exception& error) {
    switch (error.getErrorCode() & 0xFF) {
      case SQLITE_FULL:
      case SQLITE_IOERR:
        Fail(
            "cannot write {}: {}. If the disk is full, free some space and run the command again; finished work is "
            "kept",
            file.string(), error.what());
      case SQLITE_CORRUPT:
      case SQLITE_NOTADB:
        Fail<DamagedError>("{} is damaged ({}); restore it from a backup", file.string(), error.what());
      default:
        Fail("{}: {}", file.string(), error.what());
    }
  }
}

// For destructors. SQLite has already rolled back after the errors that could make this fail.
void Abandon(Store& store, const char* sql) noexcept {
  try {
    if (store.InTransaction()) store.RunScript(sql);
  } catch (const Error&) {
    return;
  }
}

}  // namespace

struct Store::Connection {
  Path file;
  SQLite::Database database;
  std::multimap<std::string_view, std::unique_ptr<SQLite::Statement>> idle_statements;
};

Store::Store(const Path& file, Access access) {
  const bool frozen = access == Access::kFrozen;
  connection_ = Explaining(file, [&] {
    const int flags = frozen ? SQLite::OPEN_READONLY | SQLite::OPEN_URI : SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE;
    SQLite::Database database(frozen ? FileUri(file) + "?immutable=1" : file.string(), flags | SQLite::OPEN_NOMUTEX);
    sqlite3_busy_handler(database.getHandle(), RetryWhenBusy, nullptr);
    return std::make_unique<Connection>(file, std::move(database));
  });
  if (!frozen && Number("PRAGMA page_count") == 0) {
    // Switching to WAL does not wait for another process that does the same.
    const FileLock lock = FileLock::Wait(file.parent_path() / "create.lock");
    RunScript("PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL");
  }
  // FULL, because a correction must outlive a power cut.
  RunScript("PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16000000; PRAGMA trusted_schema = OFF");
}

Store::~Store() = default;

std::vector<PhotoId> Store::Ids(std::string_view sql) {
  std::vector<PhotoId> ids;
  for (Rows rows = Query(sql); rows.Next();) ids.push_back(rows.Id(0));
  return ids;
}

void Store::RunScript(const std::string& sql) {
  Explaining(connection_->file, [&] { connection_->database.exec(sql); });
}

std::int64_t Store::LastRowId() const { return connection_->database.getLastInsertRowid(); }

bool Store::InTransaction() const { return sqlite3_get_autocommit(connection_->database.getHandle()) == 0; }

int Store::Changes() const { return connection_->database.getChanges(); }

Rows::Rows(Store& store, std::string_view sql) : store_(store), sql_(sql) {
  Store::Connection& connection = *store.connection_;
  if (auto idle = connection.idle_statements.extract(sql)) {
    statement_ = std::move(idle.mapped());
    return;
  }
  statement_ = Explaining(connection.file,
                          [&] { return std::make_unique<SQLite::Statement>(connection.database, std::string(sql)); });
}

Rows::Rows(Rows&& other) noexcept = default;

Rows::~Rows() {
  if (!statement_) return;
  statement_->tryReset();
  store_.connection_->idle_statements.emplace(sql_, std::move(statement_));
}

bool Rows::Next() {
  return Explaining(store_.connection_->file, [&] { return statement_->executeStep(); });
}

bool Rows::IsNull(int column) const { return statement_->isColumnNull(column); }

std::int64_t Rows::Integer(int column) const { return statement_->getColumn(column).getInt64(); }

std::string_view Rows::Bytes(int column) const {
  const SQLite::Column value = statement_->getColumn(column);
  const char* bytes = static_cast<const char*>(value.getBlob());
  return {bytes, static_cast<std::size_t>(value.getBytes())};
}

std::optional<Hash> Rows::HashAt(int column) const {
  if (IsNull(column)) return std::nullopt;
  return ByteReader(Bytes(column)).Get<Hash>();
}

void Rows::Bind(std::nullopt_t) { statement_->bind(++bound_); }

void Rows::Bind(std::int64_t value) { statement_->bind(++bound_, value); }

void Rows::Bind(std::string_view text) { statement_->bind(++bound_, std::string(text)); }

void Rows::Bind(Blob blob) {
  // A null pointer would bind NULL.
  const void* bytes = blob.bytes.empty() ? "" : blob.bytes.data();
  statement_->bind(++bound_, bytes, static_cast<int>(blob.bytes.size()));
}

void Rows::Bind(Hash hash) { Bind(Blob{AsBytes(std::span<const Hash>(&hash, 1))}); }

Transaction::Transaction(Store& store) : store_(store), nested_(store.InTransaction()) {
  store_.Run(nested_ ? "SAVEPOINT nested" : "BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
  if (open_) Abandon(store_, nested_ ? "ROLLBACK TO nested; RELEASE nested" : "ROLLBACK");
}

void Transaction::Commit() {
  store_.Run(nested_ ? "RELEASE nested" : "COMMIT");
  open_ = false;
}

Snapshot::Snapshot(Store& store) : store_(store), nested_(store.InTransaction()) {
  if (!nested_) store_.Run("BEGIN");
}

Snapshot::~Snapshot() {
  if (!nested_) Abandon(store_, "COMMIT");
}

}  // namespace wherein
