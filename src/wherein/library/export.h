#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wherein/base/file.h"
#include "wherein/base/ids.h"
#include "wherein/base/monitor.h"
#include "wherein/exchange/export_format.h"
#include "wherein/library/json.h"

namespace wherein {

class Library;

struct ExportOptions {
  ExportFormat format = ExportFormat::kPng;
  Path out;

  // Which photos: those listed, those that fully match the query, or those that do both. With neither, all.
  std::optional<std::vector<PhotoId>> photos;
  std::string query;

  // Which objects. A word also takes its synonyms and kinds: "dog" takes poodles. With neither list, every word.
  std::vector<std::string> words;
  Path classes;  // A word a line, which also fixes their ids.
  float min_confidence = 0;
  bool guesses = false;  // Also in photos that have keywords or labels.

  // PNG masks mark pixels that are less sure than this to be ignored. Elsewhere it acts as `min_confidence`.
  std::optional<float> ignore_below;
  // Keeps photos in which a keyword was not located, though the format cannot say so.
  bool keep_incomplete = false;

  // Shares of train, val and perhaps test, in any unit. Empty for no split, or for YOLO's 80 and 20.
  std::vector<double> split;
  std::uint64_t seed = 0;
  std::optional<bool> images;  // By default, for COCO, YOLO and VOC.
};

struct LeftOutPhoto {
  PhotoId photo{};
  std::string path;
  std::string reason;
};

struct ExportReport {
  Path out;
  std::size_t photos = 0;
  std::size_t objects = 0;
  std::size_t negatives = 0;  // Photos with none of the classes.
  std::vector<std::string> classes;
  std::vector<std::size_t> split;  // Photos in train, val and test.
  std::vector<LeftOutPhoto> left_out;
  Path listing;  // Of every photo and what became of it. Written if any was left out or renamed.
  std::vector<std::string> notes;
};

// Writes all of it or nothing. It replaces an earlier export of the format, and refuses to replace any other file.
ExportReport Export(Library& library, const ExportOptions& options, const Monitor& monitor = {});

// {out, photos, objects, negatives, classes, split: {train, val, test}, left_out: [{id, path, reason}], notes}
Json ToJson(const ExportReport& report);

}  // namespace wherein
