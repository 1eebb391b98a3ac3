import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { Correction, WordObject } from "../api/types";
import { judge, undo, type Verdict } from "../state/corrections";
import { tellFailure } from "../state/toast";

const PAGE = 48;

export type Item = { key: string; object: WordObject; verdict?: Verdict; correction?: Promise<Correction> };

/**
 * A word's objects, least sure first. They keep their places while they are judged, and verdicts show at once
 * though they are saved in turn, so that a reviewer never waits.
 */
export function useReview(word: string) {
  const sheet = useRef({
    items: [] as Item[],
    judged: [] as Item[],
    total: undefined as number | undefined,
    more: true,
    loading: false,
    error: undefined as unknown,
  }).current;
  const [, setChanges] = useState(0);
  const changed = () => setChanges((count) => count + 1);

  async function loadMore() {
    if (sheet.loading || !sheet.more) return;
    Object.assign(sheet, { loading: true, error: undefined });
    try {
      // Those that were judged have left the front of the server's list.
      const offset = sheet.items.length - sheet.judged.length;
      const { total, objects } = await api.review(word, offset, PAGE);
      const known = new Set(sheet.items.map((item) => item.key));
      const added = objects
        .map((object) => ({ key: `${object.photo} ${object.box}`, object }))
        .filter(({ key }) => !known.has(key));
      sheet.items = [...sheet.items, ...added];
      sheet.total ??= total;
      sheet.more = added.length > 0 && offset + objects.length < total;
    } catch (error) {
      sheet.error = error;
    }
    sheet.loading = false;
    changed();
  }
  useLayoutEffect(() => void loadMore(), []);

  function forget(item: Item) {
    Object.assign(item, { verdict: undefined, correction: undefined });
    sheet.judged = sheet.judged.filter((other) => other !== item);
    changed();
  }

  function takeBack(item: Item) {
    if (item.correction) undo(item.correction).catch(tellFailure);
    forget(item);
  }

  function decide(item: Item, verdict: Verdict) {
    takeBack(item);
    const correction = judge(item.object.photo, item.object, verdict);
    Object.assign(item, { verdict, correction });
    sheet.judged.push(item);
    correction.catch((error) => {
      tellFailure(error);
      if (item.correction === correction) forget(item);
    });
  }

  return { ...sheet, loadMore, decide, takeBack };
}
