import { useLayoutEffect, useState } from "preact/hooks";
import type { Box, Mark } from "../api/types";
import { go, here, parameter } from "../state/address";

function isMark(value: Partial<Mark> | null): value is Mark {
  const { box, word = "", attributes = [] } = value ?? {};
  const isBox = Array.isArray(box) && box.length === 4 && box.every(Number.isFinite);
  const isTexts = Array.isArray(attributes) && [word, ...attributes].every((text) => typeof text === "string");
  return isBox && isTexts;
}

/** An address may have been cut short or edited. */
function parseMarks(text: string): Mark[] {
  try {
    return JSON.parse(text).filter(isMark);
  } catch {
    return [];
  }
}

export function marksText(marks: Mark[]): string {
  return marks.length > 0
    ? JSON.stringify(marks.map((mark) => ({ ...mark, box: mark.box.map(Math.round) as Box })))
    : "";
}

export type SetMarks = (marks: Mark[], done?: boolean) => void;

/** The marks in the address. A drag changes them on the screen alone, and is one step of history when `done`. */
export function useMarks(): [Mark[], SetMarks] {
  const saved = parameter("marks");
  const [dragged, setDragged] = useState<string>();
  useLayoutEffect(() => setDragged(undefined), [saved]);
  const setMarks: SetMarks = (marks, done = true) => {
    setDragged(done ? undefined : marksText(marks));
    if (done) go(here({ marks: marksText(marks) }), { keepScroll: true });
  };
  return [parseMarks(dragged ?? saved), setMarks];
}
