import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Box, PhotoObject, Size } from "../api/types";
import { areaOf, boxBetween, clamp, type Point, pathOf, placed } from "./geometry";
import { classes } from "./text";

/** A press that moves less is a click. */
const LEAST_DRAG_PIXELS = 6;

type Drag = (from: Point, to: Point, done: boolean) => void;

/** Follows a press on a stage until it is released, in pixels of `frame`. */
export function drag(press: PointerEvent, frame: Size, onDrag: Drag): void {
  const stage = (press.target as Element).closest(".stage");
  if (!stage || press.button !== 0) return;
  press.stopPropagation();
  const pointOf = (event: PointerEvent): Point => {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return [
      clamp((event.clientX - left) / width, 0, 1) * frame.width,
      clamp((event.clientY - top) / height, 0, 1) * frame.height,
    ];
  };
  const from = pointOf(press);
  let to: Point | undefined;
  const ended = new AbortController();
  const move = (event: PointerEvent) => {
    if (!to && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < LEAST_DRAG_PIXELS) return;
    // Capturing also keeps the release from counting as a click on an object.
    if (!to) stage.setPointerCapture(press.pointerId);
    to = pointOf(event);
    onDrag(from, to, false);
  };
  const end = () => {
    ended.abort();
    if (to) onDrag(from, to, true);
  };
  addEventListener("pointermove", move, { signal: ended.signal });
  addEventListener("pointerup", end, { signal: ended.signal });
  addEventListener("pointercancel", end, { signal: ended.signal });
}

type StageProps = {
  frame: Size;
  /** Laid one over another, so a quick small one shows until a large one has come. */
  pictures: string[];
  alt: string;
  onDraw?: (box: Box) => void;
  class?: string;
  children?: ComponentChildren;
};

/** A picture or a blank canvas, with things laid over it. */
export function Stage({ frame, pictures, alt, onDraw, class: extra, children }: StageProps) {
  const [drawn, setDrawn] = useState<Box>();
  const draw: Drag = (from, to, done) => {
    const box = boxBetween(from, to);
    setDrawn(done ? undefined : box);
    if (done && box[2] - box[0] >= 1 && box[3] - box[1] >= 1) onDraw?.(box);
  };
  return (
    <figure
      class={classes("stage", onDraw && "drawable", extra)}
      style={{ "--aspect": frame.width / frame.height }}
      aria-label={alt}
      onPointerDown={onDraw && ((event) => drag(event, frame, draw))}
    >
      {pictures.map((url) => (
        <img key={url} src={url} alt="" draggable={false} />
      ))}
      {children}
      {drawn && <div class="drawn" style={placed(drawn, frame)} />}
    </figure>
  );
}

/** The middle of the widest stretch of an object, on one of a few lines across it: its box's middle may be outside. */
function labelPoint({ box: [x0, y0, x1, y1], outline }: PhotoObject): Point {
  let best = { width: 0, point: [(x0 + x1) / 2, (y0 + y1) / 2] as Point };
  for (const [share, weight] of [
    [0.5, 1],
    [0.3, 0.85],
    [0.7, 0.85],
    [0.12, 0.6],
    [0.88, 0.6],
  ] as const) {
    const y = y0 + share * (y1 - y0);
    const crossings = outline.flatMap((polygon) => crossingsOf(polygon, y)).sort((a, b) => a - b);
    for (let index = 0; index + 1 < crossings.length; index += 2) {
      const [left = 0, right = 0] = crossings.slice(index, index + 2);
      if (weight * (right - left) > best.width)
        best = { width: weight * (right - left), point: [(left + right) / 2, y] };
    }
  }
  return best.point;
}

function crossingsOf(polygon: number[], y: number): number[] {
  const closed = [...polygon, ...polygon.slice(0, 2)];
  const crossings = [];
  for (let index = 0; index < polygon.length; index += 2) {
    const [ax = 0, ay = 0, bx = 0, by = 0] = closed.slice(index, index + 4);
    if (ay <= y !== by <= y) crossings.push(ax + ((y - ay) / (by - ay)) * (bx - ax));
  }
  return crossings;
}

type RegionsProps = {
  frame: Size;
  objects: PhotoObject[];
  /** The class that colours an object. */
  hueOf: (index: number) => string;
  lit: number[];
  named: number[];
  onHover: (index: number | undefined) => void;
  onPick: (index: number) => void;
};

/** The outlines of a picture's objects. The pointer can pick one here, and the keyboard in a list beside the stage. */
export function Regions({ frame, objects, hueOf, lit, named, onHover, onPick }: RegionsProps) {
  const largestFirst = [...objects.entries()].sort(([, a], [, b]) => areaOf(b.box) - areaOf(a.box));
  return (
    <>
      <svg
        class={classes("regions", lit.length > 0 && "some-lit")}
        viewBox={`0 0 ${frame.width} ${frame.height}`}
        aria-hidden="true"
      >
        {largestFirst.map(([index, object]) => (
          // biome-ignore lint/a11y/noStaticElementInteractions: the list beside the stage does the same
          <path
            key={index}
            class={classes(hueOf(index), lit.includes(index) && "lit")}
            data-word={object.word}
            d={pathOf(object.outline)}
            onPointerEnter={() => onHover(index)}
            onPointerLeave={() => onHover(undefined)}
            onClick={() => onPick(index)}
          />
        ))}
      </svg>
      {largestFirst
        .filter(([index]) => named.includes(index))
        .map(([index, object]) => {
          const [x, y] = labelPoint(object);
          const { left, top } = placed([x, y, x, y], frame);
          return (
            <span key={index} class={classes("tag region-name", hueOf(index))} style={{ left, top, "--along": left }}>
              {object.word}
            </span>
          );
        })}
    </>
  );
}
