"""Reads everyday_words.txt, and ties its words to WordNet's senses."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from wordnet import Sense, WordNet

ENTRY = re.compile(r"([^(=<]+)(?:\((.+)\))?\s*(?:=([^<]+))?(?:<(.+))?")


@dataclass
class Entry:
    section: str
    word: str
    hints: list[str]
    synonyms: list[str]
    parents: list[str]
    senses: list[Sense] = field(default_factory=list)

    @property
    def stuff(self) -> bool:
        return self.section.endswith("stuff")


def split_list(text: str | None) -> list[str]:
    return [item.strip() for item in text.split(",")] if text else []


def read_entries(path: Path) -> list[Entry]:
    entries = []
    section = ""
    for line in path.read_text().splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            for text in line.split(";"):
                match = ENTRY.fullmatch(text.strip())
                if not match:
                    raise SystemExit(f"{path}: cannot read '{text}'")
                hints, synonyms, parents = map(split_list, match.groups()[1:])
                entries.append(Entry(section, match[1].strip(), hints, synonyms, parents))
    return entries


def hinted_sense(entry: Entry, hint: str, wordnet: WordNet) -> Sense:
    """The sense of the word or its synonyms that lies closest under the hint, else the hint's own first sense."""
    found = [
        (depth, sense)
        for word in (entry.word, *entry.synonyms)
        for sense in wordnet.nouns.get(word, ())
        for depth, above in enumerate(sense.lineage())
        if hint in above.words
    ]
    if found:
        return min(found, key=lambda pair: pair[0])[1]
    if hint not in wordnet.nouns:
        raise SystemExit(f"WordNet lacks '{hint}', the hint for '{entry.word}'")
    return next(iter(wordnet.nouns[hint]))
