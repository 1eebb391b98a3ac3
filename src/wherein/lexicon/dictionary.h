#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// WordNet 3.1 as dictionary/make_dictionary.py packs it, read in place. Other modules use lexicon.h.
namespace wherein::dictionary {

// One meaning that some nouns share.
struct Sense {
  std::uint32_t name_place;
  std::uint32_t first_parent;
  std::uint8_t parent_count;
  std::uint8_t thing;  // The chances of each kind, out of 255.
  std::uint8_t stuff;

  // A word that mostly means this; empty if none does.
  std::string_view name() const;
  float Visible() const { return (thing + stuff) / 255.0F; }
  // Whether it is `broader` or lies under it.
  bool IsA(const Sense& broader) const;
  // Nearest first.
  std::vector<const Sense*> Ancestors() const;
};

// A sense of a word, and the chance that a keyword means it.
struct Meaning {
  std::uint32_t sense_place : 24;
  std::uint32_t share_of_255 : 8;

  const Sense& sense() const;
  float share() const { return share_of_255 / 255.0F; }
};

struct Word {
  std::uint32_t text_start;
  std::uint32_t first_meaning;
  // How much it is used as each part of speech.
  std::uint16_t as_noun;
  std::uint16_t as_verb;
  std::uint16_t as_adjective;
  std::uint8_t text_length;
  std::uint8_t meaning_count;
  bool renamed;   // Its canonical form is the name of its likeliest sense.
  bool everyday;  // everyday_words.txt chose its senses.
  bool adjective_of_looks;

  std::string_view text() const;
  // As a noun, likeliest first.
  std::span<const Meaning> meanings() const;
};

struct EverydayEntry {
  std::uint32_t word_place;
  bool stuff;
  bool scenery;

  const Word& word() const;
};

// Null if there is no such word. Inflected forms are not listed.
const Word* Find(std::string_view folded);

bool AnyStartsWith(std::string_view prefix);

std::span<const Word> Words();
std::span<const EverydayEntry> EverydayEntries();

}  // namespace wherein::dictionary
