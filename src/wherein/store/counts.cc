#include "wherein/store/counts.h"

#include "wherein/store/photos.h"

namespace wherein {

StoreCounts CountContents(Store& store) {
  const Snapshot snapshot(store);
  Rows files = store.Query(
      "SELECT count(*), count(*) FILTER (WHERE state = 0 AND present), count(*) FILTER (WHERE NOT present), "
      "count(DISTINCT photo) FILTER (WHERE NOT keywords_ignored AND "
      "(substr(listed, 1, 1) > x'00' OR substr(metadata, 1, 1) > x'00')) FROM files");
  files.Next();
  StoreCounts counts;
  counts.without_files = store.Number("SELECT count(*) FROM photos WHERE name IS NOT NULL");
  counts.photos = counts.without_files + store.Number("SELECT count(DISTINCT photo) FROM files");
  counts.perceived = ListPerceivedPhotos(store).size();
  counts.files = files.Integer(0);
  counts.waiting = files.Integer(1);
  counts.missing = files.Integer(2);
  counts.with_keywords = files.Integer(3);
  counts.stale = store.Number("SELECT count(*) FROM stale");
  return counts;
}

}  // namespace wherein
