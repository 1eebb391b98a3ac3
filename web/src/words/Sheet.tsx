import { Check, Pencil, ScanSearch, Undo2, X } from "lucide";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { PhotoLink, useBrowsing } from "../photo/browsing";
import { parameter } from "../state/address";
import { saving, type Verdict } from "../state/corrections";
import { Combobox, suggestWords } from "../ui/Combobox";
import { clamp } from "../ui/geometry";
import { IconButton } from "../ui/Icon";
import { useShortcuts } from "../ui/keys";
import { Empty, Failure, Loading } from "../ui/States";
import { classes, counted, fileName, percent } from "../ui/text";
import { Crop } from "./Crop";
import { type Item, useReview } from "./review";

const KEYS = [
  ["Y", "right"],
  ["N", "wrong"],
  ["R", "rename"],
  ["U", "undo"],
  ["←→", "move"],
];

function outcomeOf({ object, verdict }: Item): [style: string, text: string] {
  if (object.source === "corrected" && !verdict) return ["right", "Confirmed"];
  if (!verdict) return ["", `${percent(object.confidence)}${object.source === "guessed" ? " guessed" : ""}`];
  if ("reject" in verdict) return ["wrong", "Rejected"];
  return verdict.word === object.word ? ["right", "Confirmed"] : ["renamed", `Now ${verdict.word}`];
}

/** A word's crops, to be judged from the keyboard. */
export function Sheet({ word }: { word: string }) {
  const review = useReview(word);
  const { items } = review;
  const [current, setCurrent] = useState(0);
  const [renaming, setRenaming] = useState(false);
  const list = useRef<HTMLUListElement>(null);
  const end = useRef<HTMLDivElement>(null);
  useBrowsing(items, (item) => item.object.photo);

  useEffect(() => {
    const watcher = new IntersectionObserver(([entry]) => entry?.isIntersecting && review.loadMore(), {
      rootMargin: "400px",
    });
    if (end.current) watcher.observe(end.current);
    return () => watcher.disconnect();
  }, [items]);

  const wasRenaming = useRef(false);
  useLayoutEffect(() => {
    if (wasRenaming.current && !renaming) moveTo(current);
    wasRenaming.current = renaming;
  }, [renaming]);

  function moveTo(index: number) {
    const place = clamp(index, 0, items.length - 1);
    setCurrent(place);
    list.current?.children[place]?.querySelector("a")?.focus();
  }

  function decide(index: number, verdict: Verdict) {
    const item = items[index];
    if (item) review.decide(item, verdict);
    setRenaming(false);
    moveTo(index + 1);
  }

  function takeBack(item: Item | undefined) {
    if (!item) return;
    review.takeBack(item);
    moveTo(items.indexOf(item));
  }

  const columns = () => (list.current ? getComputedStyle(list.current).gridTemplateColumns.split(" ").length : 1);
  const confirm = (index: number) => decide(index, { word: items[index]?.object.word ?? word });
  const rename = (index: number) => {
    setCurrent(index);
    setRenaming(true);
  };
  useShortcuts(
    parameter("open")
      ? {}
      : {
          ArrowLeft: () => moveTo(current - 1),
          ArrowRight: () => moveTo(current + 1),
          ArrowUp: () => moveTo(current - columns()),
          ArrowDown: () => moveTo(current + columns()),
          y: () => confirm(current),
          n: () => decide(current, { reject: true }),
          r: () => rename(current),
          u: () => takeBack(review.judged.at(-1)),
        },
  );

  if (review.error) return <Failure error={review.error} retry={review.loadMore} />;
  if (review.total === undefined) return <Loading>Gathering the crops</Loading>;
  if (items.length === 0) {
    return (
      <Empty icon={ScanSearch} title="Not located in any photo">
        <p>If it can be seen, open a photo that has it and drag a box around it, or describe it above.</p>
      </Empty>
    );
  }
  return (
    <>
      <div class="toolbar">
        <span class="quiet" role="status">
          {counted(review.total, "object")}, least sure first
          {review.judged.length > 0 && ` · ${review.judged.length} reviewed${saving.value > 0 ? ", saving" : ""}`}
        </span>
        <span class="keys">
          {KEYS.map(([key, meaning]) => (
            <span key={key}>
              <kbd>{key}</kbd> {meaning}
            </span>
          ))}
        </span>
      </div>
      <ul ref={list} class="sheet" aria-label="Crops">
        {items.map((item, index) => {
          const [style, text] = outcomeOf(item);
          return (
            <li
              key={item.key}
              class={classes("card", style, index === current && "current")}
              onFocusIn={() => setCurrent(index)}
            >
              <PhotoLink id={item.object.photo} label={`Open ${fileName(item.object.path)}`}>
                <Crop object={item.object} />
              </PhotoLink>
              {renaming && index === current ? (
                <Combobox
                  label="Right word"
                  placeholder="What is it?"
                  value=""
                  suggest={suggestWords}
                  focused
                  onSubmit={(word) => (word ? decide(index, { word }) : setRenaming(false))}
                  onCancel={() => setRenaming(false)}
                />
              ) : (
                <div class="card-line">
                  <span>{text}</span>
                  {item.verdict ? (
                    <IconButton of={Undo2} label="Undo" onClick={() => takeBack(item)} />
                  ) : (
                    <>
                      <IconButton class="good" of={Check} label="Right" onClick={() => confirm(index)} />
                      <IconButton of={Pencil} label="Rename" onClick={() => rename(index)} />
                      <IconButton class="bad" of={X} label="Wrong" onClick={() => decide(index, { reject: true })} />
                    </>
                  )}
                </div>
              )}
            </li>
          );
        })}
      </ul>
      <div ref={end} />
    </>
  );
}
