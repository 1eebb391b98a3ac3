import { Ban, Funnel, Plus, X } from "lucide";
import { useState } from "preact/hooks";
import type { Query } from "../api/types";
import { Combobox, suggestQueries } from "../ui/Combobox";
import { Icon, IconButton } from "../ui/Icon";
import { classes, hue } from "../ui/text";

type Part = Query["parts"][number];

function Sign({ part }: { part: Part }) {
  if (part.kind === "absence") return <Icon of={Ban} />;
  if (part.kind === "filter") return <Icon of={Funnel} />;
  return (
    <span class="dots">
      {part.things.map((thing) => (
        <span key={thing} class={classes("dot", hue(thing))} />
      ))}
    </span>
  );
}

/** The query as it was understood, a clause a chip. The dots have the colours of the outlines. */
export function Chips({ query, onChange }: { query: Query; onChange: (text: string) => void }) {
  const [editing, setEditing] = useState<number>();
  const texts = query.parts.map((part) => part.text);

  function replace(index: number, text: string) {
    setEditing(undefined);
    onChange(texts.toSpliced(index, 1, text).filter(Boolean).join(", "));
  }

  const editor = (index: number) => (
    <li key={index}>
      <Combobox
        class="chip-editor"
        label="Clause"
        placeholder="no people"
        value={texts[index] ?? ""}
        suggest={suggestQueries}
        focused
        onSubmit={(text) => replace(index, text)}
        onCancel={() => setEditing(undefined)}
      />
    </li>
  );

  return (
    <ul class="chips" aria-label="Understood as">
      {query.parts.map((part, index) =>
        index === editing ? (
          editor(index)
        ) : (
          <li key={part.text} class="chip">
            <button type="button" title="Edit" onClick={() => setEditing(index)}>
              <Sign part={part} />
              {part.text}
            </button>
            <IconButton of={X} label={`Remove ${part.text}`} onClick={() => replace(index, "")} />
          </li>
        ),
      )}
      {editing === texts.length ? (
        editor(editing)
      ) : (
        <li>
          <IconButton class="add" of={Plus} label="Add a clause" onClick={() => setEditing(texts.length)} />
        </li>
      )}
    </ul>
  );
}
