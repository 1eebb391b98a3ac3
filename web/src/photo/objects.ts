import type { PhotoObject } from "../api/types";

const weight = ({ area, confidence }: PhotoObject) => Math.sqrt(area) * confidence;

/** One object for each word, the largest and surest first. */
export function mainOfEachWord(objects: PhotoObject[]): PhotoObject[] {
  return objects
    .toSorted((a, b) => weight(b) - weight(a))
    .filter((object, index, all) => all.findIndex((other) => other.word === object.word) === index);
}
