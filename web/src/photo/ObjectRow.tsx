import { Check, Pencil, X } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PhotoObject } from "../api/types";
import type { Verdict } from "../state/corrections";
import { Combobox, suggestWords } from "../ui/Combobox";
import { IconButton } from "../ui/Icon";
import { classes, percent } from "../ui/text";

const SOURCES: Record<PhotoObject["source"], string> = {
  keyword: "keyword",
  guessed: "guessed",
  imported: "imported",
  corrected: "yours",
};

function Evidence({ object }: { object: PhotoObject }) {
  if (!object.evidence?.length) {
    return (
      <p class="hint">{object.source === "corrected" ? "You gave this label." : "This label came with the photo."}</p>
    );
  }
  return (
    <dl class="evidence" aria-label="Evidence">
      {object.evidence.map(({ source, support, detail }) => (
        <div key={source + detail}>
          <dt>{source}</dt>
          <dd>
            <meter value={support} low={0.5} optimum={1} aria-label={`Support from ${source}`} />
            <span>{detail}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

type Props = {
  object: PhotoObject;
  hue: string;
  lit: boolean;
  selected: boolean;
  busy: boolean;
  /** The photo's other words, each a correction in one click. */
  alternatives: string[];
  onHover: (hovered: boolean) => void;
  onSelect: () => void;
  onVerdict: (verdict: Verdict) => void;
};

export function ObjectRow({ object, hue, lit, selected, busy, alternatives, onHover, onSelect, onVerdict }: Props) {
  const [renaming, setRenaming] = useState(false);
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (selected) row.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  // Parts ("with nose") are many, and tell a viewer little.
  const adjectives = object.attributes.filter((name) => !name.startsWith("with "));
  const rename = (word: string) => {
    setRenaming(false);
    if (word && word !== object.word) onVerdict({ word });
  };

  return (
    <li
      ref={row}
      class={classes("object", hue, lit && "lit", selected && "selected")}
      aria-label={object.word}
      onPointerEnter={() => onHover(true)}
      onPointerLeave={() => onHover(false)}
    >
      <div class="object-line">
        {renaming ? (
          <Combobox
            label="Right word"
            value={object.word}
            suggest={suggestWords}
            focused
            onSubmit={rename}
            onCancel={() => setRenaming(false)}
          />
        ) : (
          <button
            type="button"
            class="object-name"
            aria-expanded={selected}
            onClick={onSelect}
            onFocus={() => onHover(true)}
            onBlur={() => onHover(false)}
          >
            <span class="dot" />
            <strong>{object.word}</strong>
            <span class="quiet">
              {SOURCES[object.source]}
              {object.source !== "corrected" && ` · ${percent(object.confidence)}`}
            </span>
          </button>
        )}
        <IconButton
          class="good"
          of={Check}
          label={`Confirm ${object.word}`}
          disabled={busy || object.source === "corrected"}
          onClick={() => onVerdict({ word: object.word })}
        />
        <IconButton of={Pencil} label={`Rename ${object.word}`} disabled={busy} onClick={() => setRenaming(true)} />
        <IconButton
          class="bad"
          of={X}
          label={`Reject ${object.word}`}
          disabled={busy}
          onClick={() => onVerdict({ reject: true })}
        />
      </div>
      {selected && (
        <div class="object-details">
          {adjectives.length > 0 && <p>{adjectives.join(", ")}</p>}
          <Evidence object={object} />
          {alternatives.length > 0 && (
            <div class="chips">
              <span class="quiet">Change to</span>
              {alternatives.map((word) => (
                <span key={word} class="chip small plain">
                  <button type="button" aria-label={`Change to ${word}`} disabled={busy} onClick={() => rename(word)}>
                    {word}
                  </button>
                </span>
              ))}
            </div>
          )}
        </div>
      )}
    </li>
  );
}
