import type { Size } from "../api/types";

export const formatted = (count: number) => count.toLocaleString("en");
export const counted = (count: number, noun: string) => `${formatted(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share: number) => `${Math.round(share * 100)}%`;
export const fileName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const sizeText = ({ width, height }: Size) => `${width} × ${height}`;

/** A word as a query, even if it is one of the query language's own. */
export const quoted = (word: string) => `"${word.replaceAll('"', '""')}"`;

export const withoutCoordinates = (query: string) => query.replaceAll(/ at \[[\d. ]+\]/g, " as drawn");

export function bytesText(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} KB`;
  return bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export const classes = (...names: (string | false | undefined)[]) => names.filter(Boolean).join(" ");

/** The class that colours the nth thing of a query, or the nth word of a photo. */
export const hue = (index: number) => `hue-${index % 8}`;
