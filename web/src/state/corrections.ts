import { signal } from "@preact/signals";
import { api } from "../api/client";
import type { Box, Correction, CorrectionRequest, PhotoObject } from "../api/types";
import { overlap } from "../ui/geometry";
import { edits } from "./library";

/** How many corrections are not saved yet. */
export const saving = signal(0);

let queue: Promise<unknown> = Promise.resolve();

/** One at a time and in order, since each changes the objects that the next refers to. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  saving.value++;
  const done = queue.then(work).finally(() => {
    saving.value--;
    edits.value++;
  });
  queue = done.catch(() => undefined);
  return done;
}

export type Seen = { word: string; box: Box };
export type Verdict = { word: string } | { reject: true };

const SAME_OBJECT_OVERLAP = 0.5;

/** Where an object that was shown earlier is now, or -1: any correction may renumber a photo's objects. */
export function placeOf(seen: Seen, objects: PhotoObject[]): number {
  const overlaps = objects.map((object) => (object.word === seen.word ? overlap(object.box, seen.box) : 0));
  const best = Math.max(...overlaps);
  return best >= SAME_OBJECT_OVERLAP ? overlaps.indexOf(best) : -1;
}

export function judge(photo: number, seen: Seen, verdict: Verdict): Promise<Correction> {
  return inTurn(async () => {
    const object = placeOf(seen, (await api.photo(photo)).objects);
    const part = object >= 0 ? { object, seen_word: seen.word } : { box: seen.box, word: seen.word };
    return api.correct({ photo, ...part, ...verdict });
  });
}

export function correct(request: CorrectionRequest): Promise<Correction> {
  return inTurn(() => api.correct(request));
}

export function undo(correction: Correction | Promise<Correction>): Promise<Correction> {
  return inTurn(async () => api.undoCorrection((await correction).id));
}

export function correctionText({ word, rejected_word }: Correction): string {
  if (word && rejected_word) return `Changed “${rejected_word}” to “${word}”`;
  return word ? `Marked as “${word}”` : `Rejected “${rejected_word}”`;
}
