import { Copy, Download, Star } from "lucide";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { urls } from "../api/client";
import type { Hit } from "../api/types";
import { copyPath, downloadOriginal } from "../photo/actions";
import { PhotoLink } from "../photo/browsing";
import { type Listed, shortlisted, toggleShortlisted } from "../state/shortlist";
import { placed } from "../ui/geometry";
import { IconButton } from "../ui/Icon";
import { classes, fileName, hue, sizeText, withoutCoordinates } from "../ui/text";

export type Shown = Listed & Partial<Pick<Hit, "matches" | "partial" | "unmet">>;

export type Caption = { title: ComponentChildren; facts: string };

type Place = { left: number; top: number; width: number; height: number };

const TAG_HEIGHT = 18;
const TAG_LETTER_WIDTH = 6.5;

/** Outlines, each named above its corner if there is room, else inside it and clear of the names before. */
function Matches({ photo, scale }: { photo: Shown; scale: number }) {
  const taken: Place[] = [];
  const isTaken = (tag: Place) =>
    taken.some(
      (other) =>
        Math.abs(other.top - tag.top) < TAG_HEIGHT &&
        other.left < tag.left + tag.width &&
        tag.left < other.left + other.width,
    );
  const matches = photo.matches ?? [];
  return (
    <>
      {matches.map(({ box, thing }) => (
        <span key={`${thing} ${box}`} class={classes("outline", hue(thing))} style={placed(box, photo)} />
      ))}
      {matches.map(({ box, thing, word }) => {
        const width = 10 + TAG_LETTER_WIDTH * word.length;
        const left = Math.max(0, Math.min(box[0] * scale, photo.width * scale - width));
        const top = box[1] * scale;
        const tag = { left, top: top >= TAG_HEIGHT ? top - TAG_HEIGHT : top, width, height: TAG_HEIGHT };
        while (isTaken(tag)) tag.top += TAG_HEIGHT;
        taken.push(tag);
        return (
          <span
            key={`name ${thing} ${box}`}
            class={classes("tag", hue(thing))}
            style={{ left: `${tag.left}px`, top: `${tag.top}px` }}
          >
            {word}
          </span>
        );
      })}
    </>
  );
}

type Props = {
  photo: Shown;
  index: number;
  place: Place;
  link?: string;
  caption?: Caption;
  onKeyDown: (event: KeyboardEvent) => void;
};

export function Tile({ photo, index, place, link, caption, onKeyDown }: Props) {
  const [broken, setBroken] = useState(false);
  const name = fileName(photo.path);
  const scale = Math.min(place.width / photo.width, place.height / photo.height);
  const listed = shortlisted.value.has(photo.id);
  const facts = caption?.facts ?? [sizeText(photo), photo.credit].filter(Boolean).join(" · ");
  return (
    <article
      class="tile"
      data-index={index}
      aria-label={name}
      style={{ left: `${place.left}px`, top: `${place.top}px`, width: `${place.width}px` }}
      onKeyDown={onKeyDown}
    >
      <PhotoLink
        id={photo.id}
        href={link}
        class="picture"
        label={`Open ${name}`}
        style={{ height: `${place.height}px` }}
      >
        <span class="frame" style={{ width: `${photo.width * scale}px`, height: `${photo.height * scale}px` }}>
          {photo.has_file && !broken ? (
            <img src={urls.thumbnail(photo.id)} alt="" draggable={false} onError={() => setBroken(true)} />
          ) : (
            <span class="no-picture">{photo.has_file ? "Offline" : "Labels only"}</span>
          )}
          <Matches photo={photo} scale={scale} />
        </span>
        {photo.partial && <span class="unmet">Lacks: {photo.unmet?.map(withoutCoordinates).join(", ")}</span>}
      </PhotoLink>
      <IconButton class="star" of={Star} label="Shortlist" pressed={listed} onClick={() => toggleShortlisted(photo)} />
      <div class="caption">
        <div class="title" title={[photo.caption, photo.path].filter(Boolean).join("\n")}>
          {caption?.title ?? (photo.caption || name)}
        </div>
        <div class="facts" title={facts}>
          {facts}
        </div>
        <div class="actions">
          <IconButton of={Copy} label="Copy path" onClick={() => copyPath(photo.path)} />
          {photo.has_file && (
            <IconButton of={Download} label="Download original" onClick={() => downloadOriginal(photo.id)} />
          )}
        </div>
      </div>
    </article>
  );
}
