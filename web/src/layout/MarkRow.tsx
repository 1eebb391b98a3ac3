import { Plus, Trash2, X } from "lucide";
import { useState } from "preact/hooks";
import type { Mark } from "../api/types";
import { Combobox, suggestAttributes, suggestWords } from "../ui/Combobox";
import { Icon, IconButton } from "../ui/Icon";
import { classes } from "../ui/text";

type Props = {
  word: string;
  attributes: string[];
  hue: string;
  /** Whether it waits for a name. */
  asking: boolean;
  onChange: (change: Partial<Mark>) => void;
  onRemove: () => void;
};

/** A mark's name and attributes. */
export function MarkRow({ word, attributes, hue, asking, onChange, onRemove }: Props) {
  const [adding, setAdding] = useState(false);
  const add = (attribute: string) => {
    setAdding(false);
    if (attribute && !attributes.includes(attribute)) onChange({ attributes: [...attributes, attribute] });
  };
  return (
    <li class={classes("mark-row", hue)}>
      <span class="dot" />
      <Combobox
        label="Name"
        placeholder="What is it?"
        value={word}
        suggest={suggestWords}
        focused={asking}
        submitOnBlur
        onSubmit={(word) => onChange({ word })}
      />
      <div class="chips">
        {attributes.map((attribute) => (
          <span key={attribute} class="chip small">
            <span>{attribute}</span>
            <IconButton
              of={X}
              label={`Remove ${attribute}`}
              onClick={() => onChange({ attributes: attributes.filter((other) => other !== attribute) })}
            />
          </span>
        ))}
        {adding ? (
          <Combobox
            class="chip-editor"
            label="Attribute"
            placeholder="red"
            value=""
            suggest={suggestAttributes}
            focused
            onSubmit={add}
            onCancel={() => setAdding(false)}
          />
        ) : (
          <span class="chip small plain">
            <button type="button" aria-label="Add an attribute" onClick={() => setAdding(true)}>
              <Icon of={Plus} />
              {attributes.length === 0 && "attribute"}
            </button>
          </span>
        )}
      </div>
      <IconButton of={Trash2} label={`Remove ${word || "box"}`} onClick={onRemove} />
    </li>
  );
}
