#include "wherein/store/schema.h"

#include <array>

#include "wherein/base/error.h"

namespace wherein {
namespace {

constexpr int kApplicationId = 0x5768496E;  // "WhIn"

// Step i takes a library from version i to i + 1. A released step never changes.
constexpr std::array<const char*, kFormatVersion> kMigrations{R"sql(
  CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB,                        -- of the picture; NULL until a file of it is read in full
    name TEXT,                        -- of a photo known only from imported labels
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    size_known INTEGER NOT NULL,
    labels BLOB                       -- entered by people
  );
  CREATE UNIQUE INDEX photos_by_hash ON photos (hash) WHERE hash IS NOT NULL;
  CREATE UNIQUE INDEX photos_by_name ON photos (name) WHERE name IS NOT NULL;

  CREATE TABLE folders (path TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE files (
    path TEXT PRIMARY KEY,
    photo INTEGER,                    -- NULL if it has never been readable
    stamp BLOB NOT NULL,
    state INTEGER NOT NULL,
    present INTEGER NOT NULL,
    keywords_ignored INTEGER NOT NULL,
    listed BLOB NOT NULL,             -- metadata from a keyword table
    metadata BLOB NOT NULL,           -- from the file and its sidecars, as are the labels
    labels BLOB NOT NULL,
    problem TEXT NOT NULL
  ) WITHOUT ROWID;
  CREATE INDEX files_by_photo ON files (photo);
  CREATE INDEX files_unread ON files (state) WHERE state != 1;

  CREATE TABLE word_settings (
    word TEXT PRIMARY KEY, kind INTEGER, same_as TEXT NOT NULL, description TEXT NOT NULL
  ) WITHOUT ROWID;

  CREATE TABLE perceptions (hash BLOB NOT NULL, version TEXT NOT NULL, data BLOB NOT NULL);
  CREATE UNIQUE INDEX perceptions_by_hash ON perceptions (hash);
  CREATE TABLE embeddings (text TEXT PRIMARY KEY, vector BLOB NOT NULL);

  CREATE TABLE scenes (photo INTEGER PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE stale (photo INTEGER PRIMARY KEY, ticket INTEGER NOT NULL);
  CREATE TABLE state (key TEXT PRIMARY KEY, value BLOB NOT NULL);
)sql"};

int CheckedVersion(Store& store, const Path& folder) {
  const Snapshot snapshot(store);
  if (store.Number("PRAGMA application_id") != kApplicationId &&
      store.Number("SELECT count(*) FROM sqlite_schema") > 0) {
    Fail("{} holds another program's database; choose another folder for the library", folder.string());
  }
  const int version = static_cast<int>(store.Number("PRAGMA user_version"));
  if (version > kFormatVersion) {
    Fail("the library in {} has format {}, and this wherein reads formats up to {}; upgrade wherein", folder.string(),
         version, kFormatVersion);
  }
  return version;
}

}  // namespace

void PrepareSchema(Store& store, const Path& folder) {
  if (CheckedVersion(store, folder) == kFormatVersion) return;
  Transaction transaction(store);
  // Read again: another process may have got here first.
  for (int version = CheckedVersion(store, folder); version < kFormatVersion; ++version) {
    store.RunScript(kMigrations.at(version));
  }
  store.RunScript(Format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kFormatVersion));
  transaction.Commit();
}

std::unique_ptr<Store> OpenToRead(const Path& file) {
  // A log is left while a library is open, and after a crash.
  if (!std::filesystem::exists(file.string() + "-wal")) {
    auto frozen = std::make_unique<Store>(file, Store::Access::kFrozen);
    if (CheckedVersion(*frozen, file.parent_path()) == kFormatVersion) return frozen;
  }
  auto store = std::make_unique<Store>(file);
  PrepareSchema(*store, file.parent_path());
  return store;
}

}  // namespace wherein
