#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/ids.h"

namespace SQLite {
class Statement;
}

namespace wherein {

class Store;

// Marks a parameter as bytes rather than text.
struct Blob {
  std::string_view bytes;
};

// The result of a query, read a row at a time. Views into a row last until the next one.
class Rows {
 public:
  Rows(Rows&& other) noexcept;
  ~Rows();

  bool Next();
  bool IsNull(int column) const;
  std::int64_t Integer(int column) const;
  std::string_view Bytes(int column) const;
  PhotoId Id(int column) const { return static_cast<PhotoId>(Integer(column)); }
  std::optional<Hash> HashAt(int column) const;

 private:
  friend class Store;
  Rows(Store& store, std::string_view sql);

  void Bind(std::nullopt_t);
  void Bind(std::int64_t value);
  void Bind(std::string_view text);
  void Bind(Blob blob);
  void Bind(Hash hash);
  void Bind(PhotoId id) { Bind(std::int64_t{std::to_underlying(id)}); }
  template <typename T>
  void Bind(const std::optional<T>& value) {
    value ? Bind(*value) : Bind(std::nullopt);
  }

  Store& store_;
  std::string_view sql_;
  std::unique_ptr<SQLite::Statement> statement_;
  int bound_ = 0;
};

// One connection to an SQLite file in WAL mode, for one thread at a time. SQL stays in this folder.
class Store {
 public:
  enum class Access : std::uint8_t {
    kShared,  // Reads and writes beside other connections. Makes the file if it is missing.
    kFrozen,  // Reads a file that nobody has open. It takes no lock, so the file may be on a network share.
  };

  explicit Store(const Path& file, Access access = Access::kShared);
  ~Store();

  // `sql` must be a literal: prepared statements are kept under it.
  template <typename... Parameters>
  Rows Query(std::string_view sql, const Parameters&... parameters) {
    Rows rows(*this, sql);
    (rows.Bind(parameters), ...);
    return rows;
  }

  // Returns how many rows changed.
  template <typename... Parameters>
  int Run(std::string_view sql, const Parameters&... parameters) {
    for (Rows rows = Query(sql, parameters...); rows.Next();) {
    }
    return Changes();
  }

  // The first column of the first row, or zero.
  template <typename... Parameters>
  std::int64_t Number(std::string_view sql, const Parameters&... parameters) {
    Rows rows = Query(sql, parameters...);
    return rows.Next() ? rows.Integer(0) : 0;
  }

  // The first column of the first row, as bytes.
  template <typename... Parameters>
  std::optional<std::string> Value(std::string_view sql, const Parameters&... parameters) {
    Rows rows = Query(sql, parameters...);
    return rows.Next() ? std::optional<std::string>(rows.Bytes(0)) : std::nullopt;
  }

  // The first column of every row.
  std::vector<PhotoId> Ids(std::string_view sql);

  // Shrinks the file after rows have been removed.
  void ReleaseFreeSpace() { RunScript("PRAGMA incremental_vacuum"); }

  void RunScript(const std::string& sql);
  std::int64_t LastRowId() const;
  bool InTransaction() const;

 private:
  friend class Rows;
  int Changes() const;

  struct Connection;
  std::unique_ptr<Connection> connection_;
};

// All of the writes or none. It waits for other writers, so keep it short. One inside another joins the outer one.
class Transaction {
 public:
  explicit Transaction(Store& store);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void Commit();

 private:
  Store& store_;
  bool nested_;
  bool open_ = true;
};

// Reads see one moment of the library, and many small ones run faster. Do not write on this thread meanwhile.
class Snapshot {
 public:
  explicit Snapshot(Store& store);
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  ~Snapshot();

 private:
  Store& store_;
  bool nested_;
};

}  // namespace wherein
