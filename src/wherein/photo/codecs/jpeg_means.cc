#include "wherein/photo/codecs/jpeg_means.h"

#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "wherein/photo/codecs/codec.h"
#include "wherein/photo/codecs/jpeg_segments.h"

namespace wherein {
namespace {

struct Unusual {};

void Require(bool usual) {
  if (!usual) throw Unusual();
}

// The next 56 bits or more of a stream, highest first.
struct Bits {
  const char* next;
  std::uint64_t window = 0;
  int count = 0;

  void Fill() {
    std::uint64_t word = 0;
    std::memcpy(&word, next, sizeof(word));
    window |= std::byteswap(word) >> count;
    next += (63 - count) >> 3;
    count |= 56;
  }
  void Skip(int length) {
    window <<= length;
    count -= length;
  }
  // One past the last byte that has been used.
  const char* position() const { return next - count / 8; }
};

class HuffmanTable {
 public:
  // Takes the table off the front of `rest`.
  void Read(std::string_view& rest) {
    Require(rest.size() >= 16);
    const std::string_view counts = rest.substr(0, 16);
    rest.remove_prefix(16);
    short_.assign(kEntries, {});
    long_.clear();
    std::uint32_t start = 0;
    for (std::uint8_t length = 1; length <= 16; ++length) {
      for (int i = 0; i < static_cast<unsigned char>(counts[length - 1]); ++i, rest.remove_prefix(1)) {
        const std::uint32_t end = start + (1 << (16 - length));
        Require(!rest.empty() && end <= 1 << 16);
        const Code code{length, static_cast<std::uint8_t>(rest.front())};
        if (length > kIndexBits) long_.emplace_back(end, code);
        for (; length <= kIndexBits && start < end; start += 1 << (16 - kIndexBits))
          short_[start >> (16 - kIndexBits)] = code;
        start = end;
      }
    }
    strides_.resize(kEntries);
    for (std::uint32_t index = 0; index < kEntries; ++index) strides_[index] = StrideOf(index);
  }

  bool empty() const { return short_.empty(); }

  // The difference of a block's mean from the one before.
  int TakeDifference(Bits& bits) const {
    bits.Fill();
    const int size = TakeSymbol(bits);
    Require(size <= 11);
    const int value = bits.window >> 1 >> (63 - size);
    bits.Skip(size);
    return 2 * value < 1 << size ? value - (1 << size) + 1 : value;
  }

  // Passes over a block's other 63 coefficients.
  void SkipDetail(Bits& bits) const {
    for (int place = 1; place < 64;) {
      const Stride stride = strides_[bits.window >> (64 - kIndexBits)];
      bits.Fill();
      // A stride that runs to the last coefficient may have strayed into the next block.
      if (((place + stride.places) & ~kEndsBlock) < 64) {
        bits.Skip(stride.bits);
        place += stride.places;
      } else {
        const int symbol = TakeSymbol(bits);
        bits.Skip(symbol & 15);
        place += Places(symbol);
      }
    }
  }

 private:
  static constexpr int kIndexBits = 12;
  static constexpr std::uint32_t kEntries = 1 << kIndexBits;
  static constexpr int kEndsBlock = 128;

  struct Code {
    std::uint8_t length = 0;
    std::uint8_t symbol = 0;
  };
  // All the coefficients whose codes lie within one index.
  struct Stride {
    std::uint8_t bits = 0;
    std::uint8_t places = 0;
  };

  static int Places(int symbol) { return (symbol & 15) == 0 && symbol != 0xF0 ? kEndsBlock : (symbol >> 4) + 1; }

  Stride StrideOf(std::uint32_t index) const {
    Stride stride;
    while (stride.places < 48 && stride.bits < kIndexBits) {
      const Code code = short_[index << stride.bits & (kEntries - 1)];
      if (code.length == 0 || stride.bits + code.length > kIndexBits) break;
      stride.bits += code.length + (code.symbol & 15);
      stride.places += Places(code.symbol);
    }
    return stride.bits == 0 ? Stride{.places = 64} : stride;
  }

  int TakeSymbol(Bits& bits) const {
    Code code = short_[bits.window >> (64 - kIndexBits)];
    for (auto entry = long_.begin(); code.length == 0; ++entry) {
      Require(entry != long_.end());
      if (bits.window >> 48 < entry->first) code = entry->second;
    }
    bits.Skip(code.length);
    return code.symbol;
  }

  std::vector<Code> short_;
  std::vector<std::pair<std::uint32_t, Code>> long_;  // With the first 16 bits that lie beyond each.
  std::vector<Stride> strides_;
};

// A scan without its stuffed zeros and restart marks.
struct Stream {
  // A block is at most 64 codes of 31 bits, so checking between blocks keeps every read within this.
  static constexpr std::size_t kPadding = 512;

  explicit Stream(std::string_view coded) {
    bytes.reserve(coded.size() + kPadding);
    for (std::size_t mark = coded.find('\xFF'); mark != std::string_view::npos; mark = coded.find('\xFF')) {
      const std::uint64_t code = mark + 1 < coded.size() ? BigEndian(coded, mark + 1, 1) : 0xFF;
      bytes.append(coded.substr(0, mark + (code == 0 ? 1 : 0)));
      if (code != 0 && code != 0xFF) ends.push_back(bytes.size());
      coded.remove_prefix(mark + (code == 0xFF ? 1 : 2));
    }
    ends.push_back(bytes.append(coded).size());
    bytes.append(kPadding, '\0');
  }

  std::string bytes;
  std::vector<std::size_t> ends;  // Of each restart interval.
};

class MeansReader {
 public:
  std::vector<Grid<std::uint8_t>> Read(std::string_view rest) {
    while (const auto segment = TakeSegment(rest)) {
      if (segment->IsFrame()) ReadFrame(*segment);
      if (segment->marker == 0xC4) ReadHuffmanTables(segment->payload);
      if (segment->marker == 0xDB) ReadQuantisers(segment->payload);
      if (segment->marker == 0xDD) restart_interval_ = BigEndian(segment->payload, 0, 2);
      if (segment->marker == kStartOfScan) ReadScan(*segment);
    }
    Require(rest.starts_with("\xFF\xD9"));
    std::vector<Grid<std::uint8_t>> planes;
    for (Component& component : components_) {
      Require(component.is_read);
      planes.push_back(std::move(component.means));
    }
    return planes;
  }

 private:
  struct Component {
    int id = 0;
    Size blocks;  // In a coding unit.
    int quantiser = 0;
    Grid<std::uint8_t> means;
    bool is_read = false;
  };
  // A component as one scan codes it.
  struct Channel {
    Component* component;
    Size blocks;
    const HuffmanTable* mean_codes;
    const HuffmanTable* detail_codes;  // Null in a progressive scan.
    std::int64_t step;
    std::int64_t mean = 0;
  };

  static int Ceiling(int length, int unit) { return (length + unit - 1) / unit; }

  void ReadFrame(const JpegSegment& frame) {
    const std::string_view fields = frame.payload;
    const std::size_t count = BigEndian(fields, 5, 1);
    Require(frame.marker <= 0xC2 && components_.empty() && BigEndian(fields, 0, 1) == 8 && (count == 1 || count == 3));
    is_progressive_ = frame.marker == 0xC2;
    size_ = Size(BigEndian(fields, 3, 2), BigEndian(fields, 1, 2));
    for (std::size_t at = 6; at < 6 + 3 * count; at += 3) {
      const int sampling = BigEndian(fields, at + 1, 1);
      const Size blocks{sampling >> 4, sampling & 15};
      Require(!blocks.empty() && blocks.Count() <= 4);
      components_.emplace_back(BigEndian(fields, at, 1), blocks, BigEndian(fields, at + 2, 1) & 3);
      most_ = {std::max(most_.width, blocks.width), std::max(most_.height, blocks.height)};
    }
    units_ = {Ceiling(size_.width, 8 * most_.width), Ceiling(size_.height, 8 * most_.height)};
    for (Component& component : components_) {
      component.means =
          Grid<std::uint8_t>({units_.width * component.blocks.width, units_.height * component.blocks.height});
    }
  }

  void ReadHuffmanTables(std::string_view rest) {
    while (!rest.empty()) {
      const int name = BigEndian(rest, 0, 1);
      rest.remove_prefix(1);
      tables_[(name >> 4 & 1) * 4 + (name & 3)].Read(rest);
    }
  }

  void ReadQuantisers(std::string_view rest) {
    for (std::size_t at = 0; at < rest.size();) {
      const int name = BigEndian(rest, at, 1);
      const std::size_t width = name >= 16 ? 2 : 1;
      steps_[name & 3] = BigEndian(rest, at + 1, width);
      at += 1 + 64 * width;
    }
  }

  void ReadScan(const JpegSegment& scan) {
    const std::size_t count = BigEndian(scan.payload, 0, 1);
    const int precision = is_progressive_ ? BigEndian(scan.payload, 3 + 2 * count, 1) : 0;
    // Later scans add detail, or the last bit or two of the means.
    if (is_progressive_ && (BigEndian(scan.payload, 1 + 2 * count, 1) != 0 || precision >= 16)) return;
    std::vector<Channel> channels;
    for (std::size_t at = 1; at < 1 + 2 * count; at += 2) {
      const auto component = std::ranges::find(components_, BigEndian(scan.payload, at, 1), &Component::id);
      Require(component != components_.end() && !component->is_read && precision <= 2);
      component->is_read = true;
      const int names = BigEndian(scan.payload, at + 1, 1);
      const Channel& channel = channels.emplace_back(
          &*component, count == 1 ? Size{1, 1} : component->blocks, &tables_[names >> 4 & 3],
          is_progressive_ ? nullptr : &tables_[4 + (names & 3)], steps_[component->quantiser] << precision);
      Require(channel.step > 0 && !channel.mean_codes->empty() && (is_progressive_ || !channel.detail_codes->empty()));
    }
    Require(count > 0);
    const Size blocks = channels.front().component->blocks;
    const Size alone{Ceiling(size_.width * blocks.width, 8 * most_.width),
                     Ceiling(size_.height * blocks.height, 8 * most_.height)};
    ReadUnits(Stream(scan.coded), channels, count == 1 ? alone : units_);
  }

  void ReadUnits(const Stream& stream, std::span<Channel> channels, Size units) const {
    const int count = units.Count();
    const int interval = restart_interval_ > 0 ? restart_interval_ : std::max(count, 1);
    Require(stream.ends.size() >= Ceiling(count, interval));
    for (int first = 0; first < count; first += interval) {
      Bits bits{stream.bytes.data() + (first == 0 ? 0 : stream.ends[first / interval - 1])};
      const char* end = stream.bytes.data() + stream.ends[first / interval];
      for (Channel& channel : channels) channel.mean = 0;
      for (int unit = first; unit < std::min(first + interval, count); ++unit) {
        for (Channel& channel : channels) bits = ReadBlocks(bits, end, channel, unit % units.width, unit / units.width);
      }
      // Cameras may pad a scan. One that ends well short has lost its way.
      Require(end - bits.position() < 4096);
    }
  }

  static Bits ReadBlocks(Bits bits, const char* end, Channel& channel, int column, int row) {
    const auto [across, down] = channel.blocks;
    for (int y = row * down; y < (row + 1) * down; ++y) {
      for (int x = column * across; x < (column + 1) * across; ++x) {
        channel.mean += channel.mean_codes->TakeDifference(bits);
        if (channel.detail_codes != nullptr) channel.detail_codes->SkipDetail(bits);
        Require(bits.position() <= end);
        channel.component->means(x, y) =
            std::clamp<std::int64_t>(128 + ((channel.mean * channel.step + 4) >> 3), 0, 255);
      }
    }
    return bits;
  }

  Size size_;
  Size most_;   // Blocks of any component in a coding unit.
  Size units_;  // Coding units in the picture.
  bool is_progressive_ = false;
  int restart_interval_ = 0;
  std::array<int, 4> steps_{};
  std::array<HuffmanTable, 8> tables_;  // Four for means, then four for detail.
  std::vector<Component> components_;
};

}  // namespace

std::vector<Grid<std::uint8_t>> ReadBlockMeans(std::string_view jpeg) {
  try {
    return MeansReader().Read(jpeg);
  } catch (const Unusual&) {
    return {};
  }
}

}  // namespace wherein
