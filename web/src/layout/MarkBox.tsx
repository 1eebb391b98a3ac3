import type { Box, Size } from "../api/types";
import { boxBetween, clamp, moved, type Point, placed } from "../ui/geometry";
import { drag } from "../ui/Stage";
import { classes } from "../ui/text";

/** Shares of the frame. */
const KEY_STEP = 0.03;
const LEAST_SIDE = 0.02;

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

type Props = {
  box: Box;
  frame: Size;
  word: string;
  hue: string;
  onChange: (box: Box, done: boolean) => void;
  onRemove: () => void;
};

/** A box that the pointer or the arrow keys move and resize. */
export function MarkBox({ box, frame, word, hue, onChange, onRemove }: Props) {
  const [x0, y0, x1, y1] = box;

  function resize(fixed: Point, free: Point, done: boolean) {
    const [left, top, right, bottom] = boxBetween(fixed, free);
    const width = Math.max(right - left, LEAST_SIDE * frame.width, 2);
    const height = Math.max(bottom - top, LEAST_SIDE * frame.height, 2);
    onChange(moved([left, top, left + width, top + height], [0, 0], frame), done);
  }

  function onKeyDown(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    if (arrow && !event.altKey) {
      const [dx, dy] = [arrow[0] * KEY_STEP * frame.width, arrow[1] * KEY_STEP * frame.height];
      if (event.shiftKey) resize([x0, y0], [clamp(x1 + dx, x0, frame.width), clamp(y1 + dy, y0, frame.height)], true);
      else onChange(moved(box, [dx, dy], frame), true);
    } else if (event.key === "Delete" || event.key === "Backspace") {
      onRemove();
    } else {
      return;
    }
    event.preventDefault();
  }

  const oppositeCorners: Record<string, Point> = { nw: [x1, y1], ne: [x0, y1], sw: [x1, y0], se: [x0, y0] };
  const share = ((x1 - x0) * (y1 - y0)) / (frame.width * frame.height);
  return (
    <div
      class={classes("mark", hue)}
      // Small boxes lie over large ones, so that each can be reached.
      style={{ ...placed(box, frame), zIndex: Math.round(100 * (1 - share)) + 1 }}
      onPointerDown={(event) =>
        drag(event, frame, (from, to, done) => onChange(moved(box, [to[0] - from[0], to[1] - from[1]], frame), done))
      }
    >
      <button
        type="button"
        class="tag"
        title="Arrows move, Shift and arrows resize, Delete removes"
        aria-label={`Box ${word}`}
        onKeyDown={onKeyDown}
      >
        {word || "?"}
      </button>
      {Object.entries(oppositeCorners).map(([corner, fixed]) => (
        <span
          key={corner}
          class={`handle ${corner}`}
          onPointerDown={(event) => drag(event, frame, (_, to, done) => resize(fixed, to, done))}
        />
      ))}
    </div>
  );
}
