#include "wherein/photo/metadata/exif.h"

#include <glib.h>

#include <exiv2/convert.hpp>
#include <exiv2/error.hpp>
#include <exiv2/image.hpp>
#include <exiv2/photoshop.hpp>
#include <mutex>

#include "wherein/base/error.h"
#include "wherein/photo/codecs/jpeg.h"
#include "wherein/photo/text.h"

namespace wherein {
namespace {

void StartExiv2() {
  static std::once_flag once;
  std::call_once(once, [] {
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
    Exiv2::XmpParser::initialize();
  });
}

const Exiv2::byte* Data(std::string_view bytes) { return reinterpret_cast<const Exiv2::byte*>(bytes.data()); }

template <typename Datum>
std::string BytesOf(const Datum& datum) {
  std::string bytes(datum.size(), '\0');
  if (!bytes.empty()) datum.copy(reinterpret_cast<Exiv2::byte*>(bytes.data()), Exiv2::littleEndian);
  return bytes;
}

// Exif and IPTC text often does not declare its encoding. The Metadata Working Group's rule is UTF-8 if it is valid.
std::string LegacyText(std::string bytes) {
  bytes.resize(std::min(bytes.find('\0'), bytes.size()));
  if (g_utf8_validate_len(bytes.data(), bytes.size(), nullptr) == 0)
    Exiv2::convertStringCharset(bytes, "CP1252", "UTF-8");
  return TidyText(bytes);
}

std::string WindowsText(std::string bytes) {
  bytes.resize(bytes.size() / 2 * 2);
  return Exiv2::convertStringCharset(bytes, "UTF-16LE", "UTF-8") ? TidyText(bytes) : "";
}

void TakeExif(const Exiv2::ExifData& exif, EmbeddedMetadata& result) {
  Metadata& metadata = result.exif;
  for (const Exiv2::Exifdatum& datum : exif) {
    if (datum.count() == 0) continue;
    if (datum.ifdId() == Exiv2::IfdId::exifId && datum.tag() == 0x9003) metadata.taken = IsoDate(BytesOf(datum));
    if (datum.ifdId() != Exiv2::IfdId::ifd0Id && datum.ifdId() != Exiv2::IfdId::panaRawId) continue;
    const std::string name = datum.tagName();
    if (name == "Orientation") {
      result.orientation = Orientation::FromExif(datum.toInt64());
    } else if (name == "XPKeywords") {
      for (const std::string& word : SplitTidy(WindowsText(BytesOf(datum)), ";")) AddKeyword(metadata.keywords, word);
    } else if (name == "ImageDescription") {
      metadata.caption = LegacyText(BytesOf(datum));
    } else if ((name == "XPTitle" || name == "XPComment") && metadata.caption.empty()) {
      metadata.caption = WindowsText(BytesOf(datum));
    } else if (name == "Artist") {
      metadata.credit = LegacyText(BytesOf(datum));
    } else if (name == "Rating" && datum.toInt64() <= 5) {
      metadata.rating = datum.toInt64();
    } else if (name == "XMLPacket") {
      result.xmp = BytesOf(datum);
    }
  }
}

void TakeIptc(const Exiv2::IptcData& iptc, Metadata& metadata) {
  using Sets = Exiv2::IptcDataSets;
  std::string time;
  for (const Exiv2::Iptcdatum& datum : iptc) {
    if (datum.record() != Sets::application2) continue;
    const std::string text = LegacyText(BytesOf(datum));
    const std::uint16_t tag = datum.tag();
    if (tag == Sets::Keywords) AddKeyword(metadata.keywords, text);
    if (tag == Sets::Caption || (tag == Sets::Headline && metadata.caption.empty())) metadata.caption = text;
    if (tag == Sets::Credit || (tag == Sets::Byline && metadata.credit.empty())) metadata.credit = text;
    if (tag == Sets::DateCreated) metadata.taken = text;
    if (tag == Sets::TimeCreated) time = text;
  }
  metadata.taken = IsoDate(metadata.taken + time);
}

template <typename Work>
void Attempt(std::string_view block, EmbeddedMetadata& result, Work work) {
  try {
    work();
  } catch (const std::exception& error) {
    result.problems.push_back(Format("its {} is damaged ({})", block, error.what()));
  }
}

void TakeExifBlock(std::string_view block, EmbeddedMetadata& result) {
  if (block.empty()) return;
  StartExiv2();
  Exiv2::ExifData exif;
  Attempt("Exif", result, [&] { Exiv2::ExifParser::decode(exif, Data(block), block.size()); });
  TakeExif(exif, result);
}

// Block by block, which needs no lock.
EmbeddedMetadata OfJpeg(const JpegHeader& header) {
  EmbeddedMetadata result;
  TakeExifBlock(header.exif, result);
  if (!header.xmp.empty()) result.xmp = header.xmp;
  Attempt("IPTC record", result, [&] {
    const Exiv2::byte* record = nullptr;
    std::uint32_t skip = 0;
    std::uint32_t size = 0;
    if (header.photoshop.empty() ||
        Exiv2::Photoshop::locateIptcIrb(Data(header.photoshop), header.photoshop.size(), &record, skip, size) != 0) {
      return;
    }
    Exiv2::IptcData iptc;
    Exiv2::IptcParser::decode(iptc, record + skip, size);
    TakeIptc(iptc, result.iptc);
  });
  return result;
}

}  // namespace

EmbeddedMetadata ReadEmbeddedMetadata(const FileView& file) {
  const std::string_view bytes = file.bytes;
  StartExiv2();
  if (IsJpeg(bytes)) return OfJpeg(ReadJpegHeader(bytes));
  EmbeddedMetadata result;
  Attempt("metadata", result, [&] {
    // Exiv2 reads any XMP on the way, and that is not thread-safe.
    static std::mutex xmp_toolkit;
    const std::scoped_lock lock(xmp_toolkit);
    if (Exiv2::ImageFactory::getType(Data(bytes), bytes.size()) == Exiv2::ImageType::none) return;
    const auto image = file.mapping != nullptr ? Exiv2::ImageFactory::open(std::make_unique<Exiv2::FileIo>(file.name))
                                               : Exiv2::ImageFactory::open(Data(bytes), bytes.size());
    if (!image) return;
    Attempt("metadata", result, [&] { image->readMetadata(); });
    TakeExif(image->exifData(), result);
    TakeIptc(image->iptcData(), result.iptc);
    if (result.xmp.empty()) result.xmp = image->xmpPacket();
  });
  return result;
}

Orientation ExifOrientation(std::string_view block) {
  EmbeddedMetadata result;
  TakeExifBlock(block, result);
  return result.orientation;
}

}  // namespace wherein
