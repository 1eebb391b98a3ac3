"""Makes the table that dictionary.cc reads in place: make_dictionary.py WORDNET_TARBALL OUT.

The table is a series of arrays, each after its length in bytes and padded to four; dictionary.h has their records.
"""

import gc
import struct
import sys
from pathlib import Path

from everyday import Entry, read_entries
from meanings import Meanings, decide_meanings
from wordnet import WordNet, read_wordnet

NO_WORD = 0xFFFFFFFF
GUESSED_SECTIONS = ("things", "stuff", "scenery things", "scenery stuff")


def byte(share: float) -> int:
    return round(255 * share)


def pack_words(words: list[str], wordnet: WordNet, meanings: Meanings, flagged: list[set[str]]) -> list[bytes]:
    sense_places = {sense: place for place, sense in enumerate(wordnet.senses)}
    text, records, shares = bytearray(), bytearray(), bytearray()
    for word in words:
        uses, senses = wordnet.uses.get(word, {}), meanings.shares.get(word, [])
        counts = [min(uses.get(part, 0), 0xFFFF) for part in ("noun", "verb", "adjective")]
        flags = [word in chosen for chosen in flagged]
        records += struct.pack("<II3HBB3?x", len(text), len(shares) // 4, *counts, len(word), len(senses), *flags)
        text += word.encode()
        for sense, share in senses:
            shares += struct.pack("<I", sense_places[sense] | byte(share) << 24)
    return [bytes(text), bytes(records), bytes(shares)]


def pack_senses(wordnet: WordNet, meanings: Meanings, word_places: dict[str, int]) -> list[bytes]:
    places = {sense: place for place, sense in enumerate(wordnet.senses)}
    records, parents = bytearray(), bytearray()
    for sense in wordnet.senses:
        name = word_places[meanings.names[sense]] if sense in meanings.names else NO_WORD
        thing, stuff = meanings.kinds[sense]
        records += struct.pack("<II3Bx", name, len(parents) // 4, len(sense.parents), byte(thing), byte(stuff))
        parents += b"".join(struct.pack("<I", places[parent]) for parent in sense.parents)
    return [bytes(records), bytes(parents)]


def pack_everyday(entries: list[Entry], word_places: dict[str, int]) -> bytes:
    return b"".join(
        struct.pack("<I??xx", word_places[entry.word], entry.stuff, entry.section.startswith("scenery"))
        for entry in entries
        if entry.section in GUESSED_SECTIONS
    )


def main(tarball: Path, out: Path) -> None:
    gc.disable()  # Nothing here becomes garbage, and looking for some doubles the time.
    wordnet = read_wordnet(tarball)
    entries = read_entries(Path(__file__).with_name("everyday_words.txt"))
    adjectives = {entry.word for entry in entries if entry.section == "adjectives"}
    entries = [entry for entry in entries if entry.section != "adjectives"]
    meanings = decide_meanings(wordnet, entries, adjectives)

    everyday = {word for entry in entries for word in (entry.word, *entry.synonyms)}
    other_words = {word for word, uses in wordnet.uses.items() if " " not in word and set(uses) != {"noun"}}
    words = sorted({*meanings.shares, *other_words, *adjectives})
    places = {word: place for place, word in enumerate(words)}

    arrays = [
        *pack_words(words, wordnet, meanings, [meanings.renamed, everyday, adjectives]),
        *pack_senses(wordnet, meanings, places),
        pack_everyday(entries, places),
    ]
    out.write_bytes(b"".join(struct.pack("<I", len(array)) + array + bytes(-len(array) % 4) for array in arrays))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
