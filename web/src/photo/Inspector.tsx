import { SquareDashedMousePointer } from "lucide";
import { useLayoutEffect, useState } from "preact/hooks";
import { urls } from "../api/client";
import type { Box, Correction, Photo } from "../api/types";
import { MarkBox } from "../layout/MarkBox";
import { correct, correctionText, judge, saving, undo } from "../state/corrections";
import { tell, tellFailure } from "../state/toast";
import { Combobox, suggestWords } from "../ui/Combobox";
import { Icon } from "../ui/Icon";
import { Regions, Stage } from "../ui/Stage";
import { classes, fileName, hue } from "../ui/text";
import { Facts } from "./Facts";
import { ObjectRow } from "./ObjectRow";

/** With more objects than this, only those pointed at are named. */
const MOST_NAMED = 14;
const MOST_ALTERNATIVES = 8;

const STATES: Record<Photo["keyword_states"][number]["state"], string> = {
  located: "",
  waiting: "",
  "not found": "not found",
  invisible: "not visible",
};

function takeBack(correction: Correction): void {
  undo(correction).then(() => tell("Undone"), tellFailure);
}

function report(made: Promise<Correction>): void {
  made.then((correction) => tell(correctionText(correction), { undo: () => takeBack(correction) }), tellFailure);
}

function pictureUrls(photo: Photo): string[] {
  const side = Math.max(innerWidth, innerHeight) * devicePixelRatio > 2200 ? 2560 : 1600;
  return photo.has_file ? [urls.thumbnail(photo.id), urls.picture(photo.id, side)] : [];
}

function Corrections({ photo }: { photo: Photo }) {
  return (
    <section hidden={photo.corrections.length === 0}>
      <h2>Your corrections</h2>
      <ul class="corrections" aria-label="Your corrections">
        {photo.corrections.map((correction) => (
          <li key={correction.id}>
            {correctionText(correction)}
            <button type="button" class="link" disabled={saving.value > 0} onClick={() => takeBack(correction)}>
              Undo
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** A photo beside its keywords and objects. Pointing at any of the three lights the others. */
export function Inspector({ photo, outlined, busy }: { photo: Photo; outlined: boolean; busy: boolean }) {
  const [hovered, setHovered] = useState<number[]>([]);
  const [selected, setSelected] = useState<number>();
  const [adding, setAdding] = useState<{ box?: Box; word?: string }>();
  const { objects, keyword_states: keywords } = photo;
  const signature = objects.map((object) => object.word).join("\n");
  useLayoutEffect(() => {
    setHovered([]);
    setSelected(undefined);
  }, [signature]);

  const all = [...objects.keys()];
  const words = [...new Set(objects.map((object) => object.word))];
  const hueOf = (index: number) => hue(words.indexOf(objects[index]?.word ?? ""));
  const objectsOf = (word: string) =>
    all.filter((index) => objects[index]?.word === word || objects[index]?.aliases.includes(word));
  const lit = hovered.length > 0 || selected === undefined ? hovered : [selected];
  const select = (index: number) => setSelected(index === selected ? undefined : index);
  const visibleWords = [
    ...new Set([...keywords.filter(({ state }) => state !== "invisible").map(({ word }) => word), ...words]),
  ];

  /** The keyboard cannot draw, so it is given a box to move. */
  function startAdding(click: MouseEvent, word?: string) {
    const middle: Box = [photo.width / 3, photo.height / 3, (2 * photo.width) / 3, (2 * photo.height) / 3];
    setAdding({ word, box: click.detail === 0 ? middle : undefined });
  }

  function addLabel(box: Box, word: string | undefined) {
    setAdding(word === undefined ? { box } : undefined);
    if (word) report(correct({ photo: photo.id, box, word }));
  }

  return (
    <>
      <div class={classes("viewer", !outlined && "bare", adding && "adding")}>
        <Stage
          frame={photo}
          pictures={pictureUrls(photo)}
          alt={photo.caption || fileName(photo.path)}
          onDraw={(box) => addLabel(box, adding?.word)}
        >
          <Regions
            frame={photo}
            objects={objects}
            hueOf={hueOf}
            lit={lit}
            named={lit.length === 0 && outlined && all.length <= MOST_NAMED ? all : lit}
            onHover={(index) => setHovered(index === undefined ? [] : [index])}
            onPick={select}
          />
          {adding?.box && (
            <MarkBox
              box={adding.box}
              frame={photo}
              word={adding.word ?? ""}
              hue="hue-none"
              onChange={(box) => setAdding({ ...adding, box })}
              onRemove={() => setAdding(undefined)}
            />
          )}
        </Stage>
      </div>
      <aside>
        <Facts photo={photo} />
        <section>
          <h2>Keywords</h2>
          {keywords.length === 0 && <p class="hint">This photo has none.</p>}
          <ul class="chips" aria-label="Keywords">
            {keywords.map(({ word, state }) => {
              const own = objectsOf(word);
              const [first] = own;
              const point = () => setHovered(own);
              const leave = () => setHovered([]);
              return (
                <li
                  key={word}
                  class={classes(
                    "chip",
                    first === undefined ? "plain" : hueOf(first),
                    own.some((index) => lit.includes(index)) && "lit",
                  )}
                  onPointerEnter={point}
                  onPointerLeave={leave}
                >
                  <button
                    type="button"
                    title={first === undefined ? "Show where it is" : "Show the evidence"}
                    onFocus={point}
                    onBlur={leave}
                    onClick={(event) => (first === undefined ? startAdding(event, word) : select(first))}
                  >
                    {first !== undefined && <span class="dot" />}
                    {word}
                    {first === undefined && STATES[state] && <span class="quiet">{STATES[state]}</span>}
                  </button>
                </li>
              );
            })}
          </ul>
        </section>
        <section>
          <h2>Objects</h2>
          <ul aria-label="Objects">
            {[...objects.entries()].map(([place, object]) => (
              <ObjectRow
                key={place}
                object={object}
                hue={hueOf(place)}
                lit={lit.includes(place)}
                selected={place === selected}
                busy={busy}
                alternatives={visibleWords.filter((word) => word !== object.word).slice(0, MOST_ALTERNATIVES)}
                onHover={(over) => setHovered(over ? [place] : [])}
                onSelect={() => select(place)}
                onVerdict={(verdict) => report(judge(photo.id, object, verdict))}
              />
            ))}
          </ul>
          <div class="adder">
            {adding?.box && (
              <Combobox
                label="Word for the box"
                placeholder="What is in the box?"
                value={adding.word ?? ""}
                suggest={suggestWords}
                focused
                onSubmit={(word) => adding.box && addLabel(adding.box, word)}
              />
            )}
            {adding && !adding.box && (
              <span class="hint">Drag a box around {adding.word ? `“${adding.word}”` : "it"}.</span>
            )}
            <button
              type="button"
              class="button small"
              onClick={(event) => (adding ? setAdding(undefined) : startAdding(event))}
            >
              {!adding && <Icon of={SquareDashedMousePointer} />}
              {adding ? "Cancel" : "Add an object"}
            </button>
          </div>
        </section>
        <Corrections photo={photo} />
      </aside>
    </>
  );
}
