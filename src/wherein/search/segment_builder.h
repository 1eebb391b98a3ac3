#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "wherein/search/segment.h"

namespace wherein {

// Gathers documents in any order. The last one of a photo stands.
class SegmentBuilder {
 public:
  void Add(const Document& document);
  void Add(const Segment& segment, std::span<const std::uint64_t> documents);
  void Withdraw(PhotoId photo) { standing_.erase(photo); }

  std::size_t size() const { return standing_.size(); }

  // In order.
  std::vector<PhotoId> Photos() const;

  // The body of a segment file.
  std::string Finish() const;

 private:
  TermId Intern(std::string_view text);
  template <typename Renumber>
  void Append(const DocumentView& view, std::span<const RegionCode> codes, Renumber renumber);

  std::unordered_map<std::string, TermId> terms_;
  std::unordered_map<PhotoId, PhotoRow> standing_;
  std::vector<std::uint64_t> records_;
  std::vector<RegionCode> codes_;
};

}  // namespace wherein
