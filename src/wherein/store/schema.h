#pragma once

#include "wherein/store/store.h"

namespace wherein {

// Raise it, and add a step to the migrations, whenever a table or the encoding of a value in one changes.
inline constexpr int kFormatVersion = 1;

// Makes the tables of a new library or migrates an older one's. Refuses a newer release's, and other programs' files.
void PrepareSchema(Store& store, const Path& folder);

// Another library's database. It may be on a network share unless it is in use or needs migrating.
std::unique_ptr<Store> OpenToRead(const Path& file);

}  // namespace wherein
