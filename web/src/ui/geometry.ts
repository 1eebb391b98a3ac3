import type { Box, Size } from "../api/types";

export type Point = [number, number];

export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
export const areaOf = ([x0, y0, x1, y1]: Box) => Math.max(x1 - x0, 0) * Math.max(y1 - y0, 0);

/** Intersection over union. */
export function overlap(a: Box, b: Box): number {
  const shared = areaOf([Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])]);
  return shared > 0 ? shared / (areaOf(a) + areaOf(b) - shared) : 0;
}

export function boxBetween([ax, ay]: Point, [bx, by]: Point): Box {
  return [Math.min(ax, bx), Math.min(ay, by), Math.max(ax, bx), Math.max(ay, by)];
}

/** Stops at the frame's edges. */
export function moved([x0, y0, x1, y1]: Box, [dx, dy]: Point, frame: Size): Box {
  const x = clamp(dx, -x0, frame.width - x1);
  const y = clamp(dy, -y0, frame.height - y1);
  return [x0 + x, y0 + y, x1 + x, y1 + y];
}

/** CSS that lays a box over the element which shows `frame`. */
export function placed([x0, y0, x1, y1]: Box, { width, height }: Size) {
  const share = (length: number, whole: number) => `${(100 * length) / whole}%`;
  return {
    left: share(x0, width),
    top: share(y0, height),
    width: share(x1 - x0, width),
    height: share(y1 - y0, height),
  };
}

export const pathOf = (outline: number[][]) => outline.map((polygon) => `M${polygon.join(" ")}Z`).join("");
