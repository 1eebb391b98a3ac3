"""Decides what each noun is likely to mean as a photo's keyword, and whether a photo can show that."""

from dataclasses import dataclass

from everyday import Entry, hinted_sense
from wordnet import Sense, WordNet

# The chances that a sense of each topic is a thing, and stuff. The rest is invisible.
TOPIC_KINDS = {
    "animal": (0.97, 0.0),
    "artifact": (0.85, 0.07),
    "body": (0.75, 0.05),
    "communication": (0.1, 0.02),
    "event": (0.03, 0.05),
    "food": (0.7, 0.2),
    "group": (0.08, 0.05),
    "location": (0.05, 0.25),
    "object": (0.3, 0.6),
    "person": (0.7, 0.0),
    "phenomenon": (0.05, 0.3),
    "plant": (0.8, 0.15),
    "shape": (0.2, 0.1),
    "substance": (0.05, 0.65),
    "top": (0.2, 0.05),
}
ABSTRACT_KIND = (0.02, 0.01)
# A name mostly says where a photo was taken or what it is about. A named building is usually in it.
INSTANCE_VISIBILITY = {"artifact": 0.8, "object": 0.25, "person": 0.4}
OTHER_INSTANCE_VISIBILITY = 0.08
EVERYDAY_VISIBILITY = 0.98
BELOW_EVERYDAY_VISIBILITY = 0.7
# What the senses chosen in everyday_words.txt take of their word.
CHOSEN_SHARE = 0.94
# A word gives way to a synonym only if it so mostly means that. Lower, and "machine" becomes "car".
SYNONYM_SHARE = 0.7
# Between words that are not everyday ones, little is gained and "seahorse" could become "walrus".
RARE_SYNONYM_SHARE = 0.9


@dataclass
class Meanings:
    kinds: dict[Sense, tuple[float, float]]
    shares: dict[str, list[tuple[Sense, float]]]  # Likeliest first.
    names: dict[Sense, str]  # A word whose likeliest sense this is.
    renamed: set[str]  # Words whose canonical form is the name of their likeliest sense.


def topic_kind(sense: Sense) -> tuple[float, float]:
    thing, stuff = TOPIC_KINDS.get(sense.topic, ABSTRACT_KIND)
    scale = INSTANCE_VISIBILITY.get(sense.topic, OTHER_INSTANCE_VISIBILITY) if sense.instance else 1
    return thing * scale, stuff * scale


def sense_shares(counts: dict[Sense, int], kinds: dict[Sense, tuple[float, float]]) -> list[tuple[Sense, float]]:
    """WordNet counted senses in prose. Keywords lean to the visible and to places, not to figures of speech."""
    weights = {}
    for rank, (sense, count) in enumerate(counts.items(), start=1):
        # A sense that was met under another spelling is likelier than one never met.
        weight = (count + 1 + min(sense.met - count, 2)) ** 0.8 / rank**0.7 * (0.5 + sum(kinds[sense]))
        if sense.instance and sense.topic == "location":
            weight *= 4
        elif sense.marked or (sense.topic == "person" and rank > 1 and not sense.instance):
            weight *= 0.3
        weights[sense] = weight
    total = sum(weights.values())
    return sorted(((sense, weight / total) for sense, weight in weights.items()), key=lambda pair: -pair[1])


def choose_senses(entries: list[Entry], wordnet: WordNet) -> None:
    kinds = {sense: topic_kind(sense) for sense in wordnet.senses}
    for entry in entries:
        if entry.hints:
            entry.senses = [hinted_sense(entry, hint, wordnet) for hint in entry.hints]
        elif entry.word in wordnet.nouns:
            entry.senses = [sense_shares(wordnet.nouns[entry.word], kinds)[0][0]]
        elif entry.parents:
            entry.senses = [Sense("artifact", [entry.word])]
            wordnet.senses += entry.senses
        else:
            raise SystemExit(f"WordNet lacks '{entry.word}': give it a parent")
    chosen = {entry.word: entry.senses[0] for entry in entries}
    for entry in entries:
        for word in entry.parents:
            parent = chosen.get(word) or sense_shares(wordnet.nouns[word], kinds)[0][0]
            if entry.senses[0] in parent.lineage():
                raise SystemExit(f"'{word}' is already a kind of '{entry.word}'")
            entry.senses[0].parents.append(parent)


def sense_kinds(entries: list[Entry], wordnet: WordNet) -> dict[Sense, tuple[float, float]]:
    """An everyday word hands its kind down: a lawn is stuff because a field is."""
    is_stuff = {sense: entry.stuff for entry in entries for sense in entry.senses[1:] if not sense.instance}
    is_stuff |= {entry.senses[0]: entry.stuff for entry in entries}
    inherited: dict[Sense, bool | None] = dict(is_stuff)

    def inherit(sense: Sense) -> bool | None:
        if sense not in inherited:
            inherited[sense] = next((kind for kind in map(inherit, sense.parents) if kind is not None), None)
        return inherited[sense]

    kinds = {}
    for sense in wordnet.senses:
        kinds[sense] = thing, stuff = topic_kind(sense)
        if sense in is_stuff:
            kinds[sense] = (0, EVERYDAY_VISIBILITY) if is_stuff[sense] else (EVERYDAY_VISIBILITY, 0)
        elif not sense.instance and (under_stuff := inherit(sense)) is not None:
            visible = max(thing + stuff, BELOW_EVERYDAY_VISIBILITY)
            # Kinds of plant and of food are mostly counted, though plants and food in bulk are not.
            stuff_share = 0.05 if not under_stuff else 0.3 if sense.topic in ("plant", "food") else 0.85
            kinds[sense] = visible * (1 - stuff_share), visible * stuff_share
    return kinds


def drop_misleading_nouns(wordnet: WordNet, chosen: set[str], adjectives: set[str]) -> None:
    """Leaves "white horse" (a wave) to be read as a phrase, "waters" as a plural, and "Baum" (a surname) as unknown."""
    for word in [word for word in wordnet.nouns if word not in chosen]:
        first = next(iter(wordnet.nouns[word]))
        if first.instance and first.topic in ("location", "object"):
            continue
        adjective, _, noun = word.partition(" ")
        singular = word[:-1] if word.endswith("s") and not word.endswith("ss") else ""
        plain_plural = singular in chosen or (
            singular in wordnet.nouns and wordnet.uses[singular]["noun"] > 4 * wordnet.uses[word]["noun"]
        )
        surname = not noun and all(sense.instance and sense.topic == "person" for sense in wordnet.nouns[word])
        if plain_plural or surname or (adjective in adjectives and noun in chosen):
            del wordnet.nouns[word]


def decide_meanings(wordnet: WordNet, entries: list[Entry], adjectives: set[str]) -> Meanings:
    choose_senses(entries, wordnet)
    kinds = sense_kinds(entries, wordnet)
    chosen = {word: entry.senses[:1] for entry in entries for word in entry.synonyms}
    chosen |= {entry.word: entry.senses for entry in entries}
    drop_misleading_nouns(wordnet, set(chosen), adjectives)

    shares = {word: sense_shares(counts, kinds) for word, counts in wordnet.nouns.items()}
    for word, senses in chosen.items():
        others = [(sense, share) for sense, share in shares.get(word, ()) if sense not in senses]
        rest = sum(share for _, share in others)
        shares[word] = [(sense, (CHOSEN_SHARE if others else 1) / len(senses)) for sense in senses]
        shares[word] += [(sense, share / rest * (1 - CHOSEN_SHARE)) for sense, share in others]

    names: dict[Sense, str] = {}
    for entry in entries:
        if names.setdefault(entry.senses[0], entry.word) != entry.word:
            raise SystemExit(f"'{entry.word}' and '{names[entry.senses[0]]}' have one sense")
    for entry in entries:
        for sense in entry.senses:
            names.setdefault(sense, entry.word)
    for sense in wordnet.senses:
        meant = [word for word in sense.words if word in shares and shares[word][0][0] is sense]
        if meant:
            plain = (word for word in meant if shares[word][0][1] >= RARE_SYNONYM_SHARE)
            names.setdefault(sense, meant[0] if shares[meant[0]][0][1] >= SYNONYM_SHARE else next(plain, meant[0]))

    def is_surely_its_sense(word: str) -> bool:
        sense, share = shares[word][0]
        if word in chosen:
            return True
        # Abbreviations and people's names mean something else in every archive.
        if len(word) <= 2 or any(other.instance and other.topic == "person" for other, _ in shares[word]):
            return False
        uses = wordnet.uses[word]
        if uses["noun"] < max(uses.values()) or sense is not next(iter(wordnet.nouns[word])):
            return False
        name = names[sense]
        if name in chosen:
            return share >= SYNONYM_SHARE
        return min(share, shares[name][0][1]) >= RARE_SYNONYM_SHARE and name.count(" ") <= word.count(" ")

    renamed = {word for word in shares if shares[word][0][0] in names and is_surely_its_sense(word)}
    return Meanings(kinds, shares, names, renamed)
