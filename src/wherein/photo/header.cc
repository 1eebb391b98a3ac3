#include "wherein/photo/header.h"

#include <cerrno>
#include <cstdio>
#include <optional>
#include <system_error>

#include "wherein/photo/codecs/codec.h"
#include "wherein/photo/codecs/jpeg.h"
#include "wherein/photo/metadata/exif.h"
#include "wherein/photo/metadata/xmp.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

// Regions of one name that overlap this much are one, written in both a file and its sidecar.
constexpr float kSameRegion = 0.5F;
// IPTC cuts keywords to this many bytes.
constexpr std::size_t kLongestIptcKeyword = 64;

// A file, of which only what a reader of its header touches is fetched.
class FileStart {
 public:
  explicit FileStart(const Path& path) : name_(path) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
    for (std::size_t wanted = 32 << 10;; wanted *= 2) {
      const std::size_t filled = start_.size();
      start_.resize(wanted);
      if (file) start_.resize(filled + std::fread(&start_[filled], 1, wanted - filled, file.get()));
      if (!file || std::ferror(file.get()) != 0)
        Fail("cannot read {}: {}", name_, std::generic_category().message(errno));
      if (start_.size() < wanted || (IsJpeg(start_) && ReadJpegHeader(start_).whole)) return;
      if (!IsJpeg(start_)) break;
    }
    // Other formats may keep their metadata anywhere.
    mapping_.emplace(path);
  }

  FileView view() const { return {mapping_ ? mapping_->bytes() : start_, name_, mapping_ ? &*mapping_ : nullptr}; }

 private:
  std::string name_;
  std::string start_;
  std::optional<MappedFile> mapping_;
};

// What a camera writes when nobody has written a caption.
bool IsCameraCaption(std::string_view caption) {
  const std::string lower = LowerAscii(caption);
  const bool is_shouted = std::ranges::none_of(caption, [](char letter) { return letter >= 'a' && letter <= 'z'; });
  return lower.ends_with("digital camera") || lower.ends_with("digital still camera") || lower == "default" ||
         lower.starts_with("dcim\\") || lower.starts_with("dcim/") || lower.starts_with("<") ||
         (is_shouted && (lower.contains("dsc") || lower.contains("camera") || lower.contains("samsung")));
}

// Programs keep their own notes as keywords, and copy each level of those to the flat list.
void DropBookkeeping(std::vector<std::string>& keywords) {
  std::vector<std::string> dropped;
  for (const std::string& keyword : keywords) {
    if (!keyword.starts_with("darktable|") && !keyword.starts_with("_Digikam_Internal_Tags_|")) continue;
    dropped.push_back(keyword);
    dropped.append_range(SplitTidy(keyword, "|"));
  }
  std::erase_if(keywords, [&](const std::string& keyword) { return std::ranges::contains(dropped, keyword); });
}

class HeaderReader {
 public:
  HeaderReader(const FileView& photo, EmbeddedMetadata embedded) : name_(photo.name), embedded_(std::move(embedded)) {
    try {
      const std::unique_ptr<Codec> codec = OpenCodec(photo);
      header_.size = codec->orientation.Apply(codec->stored_size);
      // A HEIC comes upright from its decoder, but its regions are on the frame that Exif describes.
      header_.orientation = codec->orientation == Orientation{} ? embedded_.orientation : codec->orientation;
    } catch (const Error& error) {
      Fail("cannot read {}: {}", name_, error.what());
    }
  }

  // Where sources disagree the earlier wins, so sidecars, which are edited last, are added first.
  void AddSidecar(const Path& path) {
    Attempt(path, [&] { AddXmp(ReadFile(path)); });
  }

  PhotoHeader Finish(std::span<const Path> companions) {
    AddEmbedded(name_, std::move(embedded_));
    for (const Path& path : companions) {
      Attempt(path, [&] { AddEmbedded(path, ReadEmbeddedMetadata(FileStart(path).view())); });
    }
    DropBookkeeping(header_.metadata.keywords);
    return std::move(header_);
  }

 private:
  template <typename Work>
  void Attempt(const Path& path, Work work) {
    try {
      work();
    } catch (const Error& error) {
      header_.problems.push_back({path, error.what()});
    }
  }

  void Add(Metadata metadata) {
    if (IsCameraCaption(metadata.caption)) metadata.caption.clear();
    Absorb(header_.metadata, metadata);
  }

  void AddXmp(std::string_view packet) {
    XmpContents contents = ParseXmp(packet, header_.orientation.Apply(header_.size), header_.orientation);
    Add(std::move(contents.metadata));
    std::erase_if(contents.labels, [&](const Label& label) {
      return std::ranges::any_of(header_.labels, [&](const Label& known) {
        return known.word == label.word && IntersectionOverUnion(known.box, label.box) > kSameRegion;
      });
    });
    header_.labels.append_range(contents.labels);
  }

  void AddEmbedded(const Path& path, EmbeddedMetadata embedded) {
    for (std::string& reason : embedded.problems) header_.problems.push_back({path, std::move(reason)});
    Attempt(path, [&] { AddXmp(embedded.xmp); });
    std::erase_if(embedded.iptc.keywords, [&](const std::string& cut) {
      const auto continues = [&](const std::string& known) { return known.starts_with(cut); };
      return cut.size() + 1 >= kLongestIptcKeyword && std::ranges::any_of(header_.metadata.keywords, continues);
    });
    if (embedded.exif.taken.starts_with(embedded.iptc.taken)) embedded.iptc.taken.clear();
    Add(std::move(embedded.iptc));
    Add(std::move(embedded.exif));
  }

  std::string name_;
  EmbeddedMetadata embedded_;
  PhotoHeader header_;
};

}  // namespace

PhotoHeader ReadHeader(const FoundFile& file) {
  const FileStart start(file.path);
  HeaderReader reader(start.view(), ReadEmbeddedMetadata(start.view()));
  for (const Path& sidecar : file.sidecars) reader.AddSidecar(sidecar);
  return reader.Finish(file.companions);
}

PhotoHeader ReadHeader(std::string_view bytes, std::string_view name) {
  const FileView file{bytes, std::string(name)};
  return HeaderReader(file, ReadEmbeddedMetadata(file)).Finish({});
}

}  // namespace wherein
