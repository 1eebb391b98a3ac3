import type { Size } from "../api/types";
import { clamp } from "../ui/geometry";

export const GAP = 12;
const CAPTION_HEIGHT = 46;
/** Room for a size and two buttons. */
const LEAST_TILE_WIDTH = 104;
export const HEADING_HEIGHT = 56;

export type Cell = { index: number; left: number; width: number };
export type Row = { top: number; pictureHeight: number; height: number; cells: Cell[]; heading?: string };

/** Tiles of very tall or wide photos keep room for a caption, and show the photo whole inside. */
const tileAspect = ({ width, height }: Size) => clamp(width / height || 1, 0.66, 2.4);

/** Lays photos in rows that fill `width` without cropping any. A photo with a heading starts a new row. */
export function layRows(photos: Size[], width: number, headingOf: (index: number) => string | undefined): Row[] {
  const wantedHeight = clamp(width / 6, 150, 190);
  const rows: Row[] = [];
  let top = 0;
  for (let first = 0; first < photos.length;) {
    const aspects: number[] = [];
    const heightWith = (all: number[]) => (width - GAP * (all.length - 1)) / all.reduce((sum, one) => sum + one, 0);
    const misfit = (all: number[]) => Math.abs(Math.log(Math.max(heightWith(all), 1) / wantedHeight));
    let full = false;
    for (let index = first; index < photos.length && !full; index++) {
      if (index > first && headingOf(index)) break;
      const aspect = tileAspect(photos[index] as Size);
      const wider = [...aspects, aspect];
      const cramped = heightWith(wider) * Math.min(...wider) < LEAST_TILE_WIDTH;
      full = aspects.length > 0 && (cramped || misfit(wider) > misfit(aspects));
      if (!full) aspects.push(aspect);
    }
    const pictureHeight = full ? heightWith(aspects) : Math.min(heightWith(aspects), wantedHeight * 1.15);
    const heading = headingOf(first);
    if (heading) top += HEADING_HEIGHT;
    let left = 0;
    const cells = aspects.map((aspect, place) => {
      const cell = { index: first + place, left, width: aspect * pictureHeight };
      left += cell.width + GAP;
      return cell;
    });
    rows.push({ top, pictureHeight, height: pictureHeight + CAPTION_HEIGHT + GAP, cells, heading });
    top += pictureHeight + CAPTION_HEIGHT + GAP;
    first += aspects.length;
  }
  return rows;
}

/** The photo that an arrow key leads to. */
export function neighbour(rows: Row[], index: number, across: number, down: number): number | undefined {
  if (across !== 0) return index + across;
  const from = rows.findIndex((row) => row.cells.some((cell) => cell.index === index));
  const middle = (cell?: Cell) => (cell ? cell.left + cell.width / 2 : 0);
  const x = middle(rows[from]?.cells.find((cell) => cell.index === index));
  return rows[from + down]?.cells.toSorted((a, b) => Math.abs(middle(a) - x) - Math.abs(middle(b) - x))[0]?.index;
}
