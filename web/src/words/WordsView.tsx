import { Tags } from "lucide";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Word } from "../api/types";
import { addressOf, parameter } from "../state/address";
import { useLoad } from "../state/load";
import { Empty, Failure, Loading } from "../ui/States";
import { classes, counted, formatted, percent } from "../ui/text";
import { WordPage } from "./WordPage";

const MOST_LISTED = 300;

const photosOf = (word: Word) => word.photos + word.guessed;
const sureness = (word: Word) => (word.located + word.guessed > 0 ? word.confidence : 2);

const ORDERS = {
  Commonest: (a: Word, b: Word) => photosOf(b) - photosOf(a),
  "Least sure": (a: Word, b: Word) => sureness(a) - sureness(b),
  "Not found": (a: Word, b: Word) => b.not_found - a.not_found,
  "A to Z": (a: Word, b: Word) => a.word.localeCompare(b.word),
};

function WordList({ words, chosen }: { words: Word[]; chosen: Word }) {
  const [filter, setFilter] = useState("");
  const [order, setOrder] = useState<keyof typeof ORDERS>("Commonest");
  const matching = words
    .filter(({ word }) => word.toLowerCase().includes(filter.trim().toLowerCase()))
    .sort(ORDERS[order]);
  return (
    <nav class="word-list" aria-label="Words">
      <div class="word-filter">
        <input
          type="search"
          aria-label="Filter words"
          placeholder={counted(words.length, "word")}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <select
          aria-label="Order"
          value={order}
          onChange={(event) => setOrder(event.currentTarget.value as keyof typeof ORDERS)}
        >
          {Object.keys(ORDERS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
      <ul>
        {matching.slice(0, MOST_LISTED).map((word) => (
          <li key={word.word}>
            <a href={addressOf("/words", { word: word.word })} aria-current={word === chosen ? "page" : undefined}>
              <span class={classes(word.photos === 0 && "guessed")}>{word.word}</span>
              <span class="quiet">{formatted(photosOf(word))}</span>
              {sureness(word) <= 1 ? (
                <meter
                  value={word.confidence}
                  low={0.5}
                  optimum={1}
                  title={`${percent(word.confidence)} sure on average`}
                />
              ) : (
                <span />
              )}
            </a>
          </li>
        ))}
        {matching.length === 0 && <li class="hint">No word has that in it.</li>}
        {matching.length > MOST_LISTED && (
          <li class="hint">Type above to reach {formatted(matching.length - MOST_LISTED)} more.</li>
        )}
      </ul>
    </nav>
  );
}

export function WordsView() {
  const [changes, setChanges] = useState(0);
  const words = useLoad(`${changes}`, api.words);
  if (words.error) return <Failure error={words.error} retry={words.retry} />;
  if (!words.value) return <Loading>Counting words</Loading>;
  const asked = parameter("word");
  const chosen = words.value.find(({ word }) => word === asked) ?? words.value[0];
  if (!chosen) {
    return (
      <Empty icon={Tags} title="No words yet">
        <p>
          Keywords and guessed objects appear here once <code>wherein index</code> has read some photos.
        </p>
      </Empty>
    );
  }
  return (
    <div class={classes("words", asked && "chosen")}>
      <WordList words={words.value} chosen={chosen} />
      <WordPage key={chosen.word} word={chosen} all={words.value} onChanged={() => setChanges(changes + 1)} />
    </div>
  );
}
