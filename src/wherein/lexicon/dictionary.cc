#include "wherein/lexicon/dictionary.h"

#include <algorithm>
#include <limits>

#include "wherein/base/bytes.h"

namespace wherein::embedded {
std::string_view Dictionary();
}

namespace wherein::dictionary {
namespace {

static_assert(sizeof(Word) == 20 && sizeof(Meaning) == 4 && sizeof(Sense) == 12 && sizeof(EverydayEntry) == 8);

template <typename Record>
std::span<const Record> NextArray(ByteReader& reader) {
  const std::string_view bytes = reader.Take(reader.Get<std::uint32_t>());
  reader.Take(-bytes.size() % 4);
  return {reinterpret_cast<const Record*>(bytes.data()), bytes.size() / sizeof(Record)};
}

struct Table {
  ByteReader reader{embedded::Dictionary()};
  std::span<const char> text = NextArray<char>(reader);
  std::span<const Word> words = NextArray<Word>(reader);  // Sorted by text.
  std::span<const Meaning> meanings = NextArray<Meaning>(reader);
  std::span<const Sense> senses = NextArray<Sense>(reader);
  std::span<const std::uint32_t> parents = NextArray<std::uint32_t>(reader);
  std::span<const EverydayEntry> everyday = NextArray<EverydayEntry>(reader);
};

const Table& TheTable() {
  static const Table table;
  return table;
}

std::span<const std::uint32_t> ParentsOf(const Sense& sense) {
  return TheTable().parents.subspan(sense.first_parent, sense.parent_count);
}

}  // namespace

std::string_view Sense::name() const {
  return name_place == std::numeric_limits<std::uint32_t>::max() ? "" : Words()[name_place].text();
}

bool Sense::IsA(const Sense& broader) const {
  return this == &broader || std::ranges::any_of(ParentsOf(*this), [&](std::uint32_t parent) {
           return TheTable().senses[parent].IsA(broader);
         });
}

std::vector<const Sense*> Sense::Ancestors() const {
  std::vector<const Sense*> found{this};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const std::uint32_t place : ParentsOf(*found[next])) {
      const Sense* parent = &TheTable().senses[place];
      if (!std::ranges::contains(found, parent)) found.push_back(parent);
    }
  }
  found.erase(found.begin());
  return found;
}

const Sense& Meaning::sense() const { return TheTable().senses[sense_place]; }

std::string_view Word::text() const { return {TheTable().text.data() + text_start, text_length}; }

std::span<const Meaning> Word::meanings() const { return TheTable().meanings.subspan(first_meaning, meaning_count); }

const Word& EverydayEntry::word() const { return Words()[word_place]; }

const Word* Find(std::string_view folded) {
  const auto words = Words();
  const auto found = std::ranges::lower_bound(words, folded, {}, &Word::text);
  return found != words.end() && found->text() == folded ? &*found : nullptr;
}

bool AnyStartsWith(std::string_view prefix) {
  const auto found = std::ranges::lower_bound(Words(), prefix, {}, &Word::text);
  return found != Words().end() && found->text().starts_with(prefix);
}

std::span<const Word> Words() { return TheTable().words; }

std::span<const EverydayEntry> EverydayEntries() { return TheTable().everyday; }

}  // namespace wherein::dictionary
