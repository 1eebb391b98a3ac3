import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Completion } from "../api/types";
import { about } from "../state/library";
import { useLoad } from "../state/load";
import { classes, formatted, quoted } from "./text";

const OFFERED = 8;

export type Suggest = (typed: string) => Promise<Completion[]>;

export const suggestQueries: Suggest = (typed) => api.complete(typed, OFFERED);

export const suggestWords: Suggest = async (typed) =>
  (await api.complete(typed, OFFERED))
    .filter(({ text, word, photos }) => photos > 0 && (text === word || text === quoted(word)))
    .map((completion) => ({ ...completion, text: completion.word }));

export const suggestAttributes: Suggest = async (typed) =>
  about.attributes
    .filter((name) => name.includes(typed.toLowerCase()))
    .slice(0, typed ? OFFERED : undefined)
    .map((name) => ({ text: name, word: name, photos: 0 }));

const textBefore = ({ text, word }: Completion) =>
  text.slice(0, -(text.endsWith(quoted(word)) ? quoted(word) : word).length);

type Props = {
  label: string;
  placeholder?: string;
  value: string;
  suggest?: Suggest;
  /** On Enter, and on choosing a suggestion. */
  onSubmit: (text: string) => void;
  /** On Escape, and on leaving with the text as it was. */
  onCancel?: () => void;
  submitOnBlur?: boolean;
  focused?: boolean;
  class?: string;
};

/** A text field with suggestions. Arrows choose one, Tab takes it and goes on typing, and Enter submits. */
export function Combobox({ label, placeholder, value, suggest, onSubmit, onCancel, ...rest }: Props) {
  const [text, setText] = useState(value);
  const [open, setOpen] = useState(false);
  const [chosen, setChosen] = useState(-1);
  const input = useRef<HTMLInputElement>(null);
  // Enter and Escape may remove the field, and the browser then reports a blur that is not the user's.
  const settled = useRef(false);
  const list = useId();
  const loaded = useLoad(open && suggest ? text : undefined, async () => suggest?.(text), true);
  const offered = (loaded.value ?? []).filter((completion) => completion.text !== text);

  useLayoutEffect(() => setText(value), [value]);
  useLayoutEffect(() => {
    if (!rest.focused) return;
    input.current?.focus({ preventScroll: true });
    input.current?.select();
  }, [rest.focused]);
  useLayoutEffect(() => document.getElementById(`${list}-${chosen}`)?.scrollIntoView({ block: "nearest" }), [chosen]);

  function type(typed: string, stayOpen: boolean) {
    settled.current = !stayOpen;
    setText(typed);
    setOpen(stayOpen);
    setChosen(-1);
  }

  function submit(submitted: string) {
    type(submitted, false);
    onSubmit(submitted.trim());
  }

  function onKeyDown(event: KeyboardEvent) {
    const choice = offered[chosen];
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const places = offered.length + 1;
      setOpen(true);
      setChosen(((chosen + 1 + (event.key === "ArrowDown" ? 1 : -1) + places) % places) - 1);
    } else if (event.key === "Tab" && choice) {
      type(`${choice.text} `, true);
    } else if (event.key === "Enter") {
      submit(choice?.text ?? text);
    } else if (event.key === "Escape") {
      type(onCancel ? value : text, false);
      onCancel?.();
    } else {
      return;
    }
    event.preventDefault();
  }

  function onBlur() {
    setOpen(false);
    if (settled.current) return;
    if (rest.submitOnBlur && text !== value) submit(text);
    else onCancel?.();
  }

  return (
    <div class={classes("combobox", rest.class)}>
      <input
        ref={input}
        type="text"
        role="combobox"
        aria-label={label}
        aria-expanded={offered.length > 0}
        aria-controls={list}
        aria-autocomplete="list"
        aria-activedescendant={offered[chosen] ? `${list}-${chosen}` : undefined}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        placeholder={placeholder}
        value={text}
        onInput={(event) => type(event.currentTarget.value, true)}
        onFocus={() => {
          settled.current = false;
          if (rest.focused && !text) setOpen(true);
        }}
        onKeyDown={onKeyDown}
        onBlur={onBlur}
      />
      <div
        id={list}
        role="listbox"
        aria-label="Suggestions"
        tabIndex={-1}
        hidden={offered.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {offered.map((completion, index) => (
          <button
            key={completion.text}
            id={`${list}-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === chosen}
            onClick={() => submit(completion.text)}
          >
            <span>
              <span class="quiet">{textBefore(completion)}</span>
              {completion.word}
            </span>
            {completion.photos > 0 && <span class="quiet">{formatted(completion.photos)}</span>}
          </button>
        ))}
      </div>
    </div>
  );
}
