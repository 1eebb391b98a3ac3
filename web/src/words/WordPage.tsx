import { ChevronLeft, Search, X } from "lucide";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Word, WordChange } from "../api/types";
import { searchAddress } from "../search/SearchBox";
import { go, here, parameter } from "../state/address";
import { edits } from "../state/library";
import { tell, tellFailure } from "../state/toast";
import { Choice } from "../ui/Choice";
import { Combobox, suggestWords } from "../ui/Combobox";
import { Icon, IconButton } from "../ui/Icon";
import { Loading } from "../ui/States";
import { counted, formatted, quoted } from "../ui/text";
import { Mistakes } from "./Mistakes";
import { Sheet } from "./Sheet";

type Kind = NonNullable<WordChange["kind"]>;

const KINDS: Record<Word["kind"], string> = { thing: "Thing", stuff: "Stuff", invisible: "Not visible" };

function statistics({ photos, located, guessed, kind }: Word): string {
  return [
    photos > 0 && `Keyword of ${counted(photos, "photo")}`,
    photos > 0 && kind !== "invisible" && `located in ${formatted(located)}`,
    guessed > 0 && (photos > 0 ? `guessed in ${formatted(guessed)} more` : `Guessed in ${counted(guessed, "photo")}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

type Props = { word: Word; all: Word[]; onChanged: () => void };

export function WordPage({ word, all, onChanged }: Props) {
  const [saving, setSaving] = useState(false);
  const { setting } = word;
  const showing = parameter("show") === "missing" ? "missing" : "crops";
  const synonyms = all.filter((other) => other.setting.same_as === word.word);

  async function change(changes: Partial<WordChange>) {
    setSaving(true);
    try {
      await api.changeWord({ word: word.word, ...changes });
      tell("Saved");
    } catch (error) {
      tellFailure(error);
    }
    setSaving(false);
    edits.value++;
    onChanged();
  }

  return (
    <div class="word-page">
      <header class="toolbar">
        <div>
          <a class="back" href="/words">
            <Icon of={ChevronLeft} />
            All words
          </a>
          <h1>{word.word}</h1>
          <p class="quiet">{statistics(word)}</p>
        </div>
        <a class="button small" href={searchAddress(quoted(word.word))}>
          <Icon of={Search} />
          Search
        </a>
      </header>
      <fieldset class="word-settings" disabled={saving}>
        <label>
          <span class="label">Kind</span>
          <select
            value={setting.kind ?? "auto"}
            onChange={(event) => change({ kind: event.currentTarget.value as Kind })}
          >
            <option value="auto">{setting.kind ? "Automatic" : `${KINDS[word.kind]} (automatic)`}</option>
            <option value="thing">Thing: counted, like cows</option>
            <option value="stuff">Stuff: uncounted, like grass</option>
            <option value="invisible">Not visible, like 1987</option>
          </select>
        </label>
        <div>
          <span class="label">Synonym of</span>
          <Combobox
            label="Synonym of"
            placeholder="No other word"
            value={setting.same_as}
            suggest={suggestWords}
            submitOnBlur
            onSubmit={(same_as) => change({ same_as })}
          />
        </div>
        <div>
          <span class="label">Looks like</span>
          <Combobox
            label="Looks like"
            placeholder="Describe it, if it is jargon"
            value={setting.description}
            submitOnBlur
            onSubmit={(description) => change({ description })}
          />
        </div>
        <div class="chips" hidden={synonyms.length === 0}>
          <span class="label">Also called</span>
          {synonyms.map((other) => (
            <span key={other.word} class="chip small">
              <span>{other.word}</span>
              <IconButton
                of={X}
                label={`Separate ${other.word}`}
                onClick={() => change({ word: other.word, same_as: "" })}
              />
            </span>
          ))}
        </div>
      </fieldset>
      {(word.not_found > 0 || showing === "missing") && (
        <Choice
          label="Show"
          value={showing}
          options={[
            ["crops", "Located"],
            ["missing", `Not found in ${formatted(word.not_found)}`],
          ]}
          onChange={(show) => go(here({ show: show === "missing" ? show : undefined }), { keepScroll: true })}
        />
      )}
      {saving ? (
        <Loading>Aligning its photos again</Loading>
      ) : showing === "missing" ? (
        <Mistakes word={word.word} />
      ) : (
        <Sheet word={word.word} />
      )}
    </div>
  );
}
