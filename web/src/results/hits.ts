import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import type { SearchResult } from "../api/types";
import { parameter, revisited } from "../state/address";
import { about, contents, edits } from "../state/library";
import { type Loaded, useLoad } from "../state/load";
import { tellFailure } from "../state/toast";

const FIRST_PAGE = 60;
const PAGE = 200;
const REMEMBERED = 10;

/** A result that grows as pages are added. */
type Pages = SearchResult & { text: string; fetched: number; fetching?: boolean; contents: string | undefined };

/** So that Back returns to the same place in a long grid. */
const remembered = new Map<string, Pages>();

async function firstPages(text: string, count: number): Promise<Pages> {
  const seen = contents.peek();
  const result = await api.search(text, 0, Math.min(count, about.limits.results));
  return { ...result, text, fetched: result.hits.length, contents: seen };
}

async function addPage(pages: Pages): Promise<void> {
  const next = await api.search(pages.text, pages.fetched, PAGE);
  // A running index moves hits from one page to the next.
  const known = new Set(pages.hits.map((hit) => hit.id));
  pages.hits = [...pages.hits, ...next.hits.filter((hit) => !known.has(hit.id))];
  pages.fetched += next.hits.length;
  pages.more = next.more;
}

export type Hits = Loaded<SearchResult> & { loadMore: () => void; outdated: boolean; refresh: () => void };

/** The hits of a query, a page at a time. */
export function useHits(text: string | undefined, follow = false): Hits {
  const [refreshes, setRefreshes] = useState(0);
  const [, setPagesAdded] = useState(0);
  const shown = useRef<Pages>(null);
  // Corrections reorder the hits, which should wait until the open photo is closed.
  const seenEdits = useRef(0);
  if (!parameter("open")) seenEdits.current = edits.value;

  const key = text === undefined ? undefined : `${seenEdits.current} ${refreshes} ${text}`;
  const loaded = useLoad(
    key,
    async () => {
      const before = shown.current?.text === text ? (shown.current?.fetched ?? 0) : 0;
      const kept = revisited && before === 0 ? remembered.get(`${key}`) : undefined;
      const pages = kept ?? (await firstPages(`${text}`, Math.max(before, FIRST_PAGE)));
      remembered.delete(`${key}`);
      remembered.set(`${key}`, pages);
      for (const old of [...remembered.keys()].slice(0, -REMEMBERED)) remembered.delete(old);
      return pages;
    },
    follow,
  );
  const pages = loaded.value;
  shown.current = pages ?? null;
  if (pages) pages.contents ??= contents.value;

  const outdated = pages !== undefined && !loaded.loading && pages.contents !== contents.value;
  const refresh = () => setRefreshes((count) => count + 1);
  // With nothing on the screen to disturb, there is no need to ask.
  const empty = pages?.hits.length === 0;
  useLayoutEffect(() => {
    if (outdated && empty) refresh();
  }, [outdated, empty]);

  function loadMore() {
    if (!pages?.more || pages.fetching || loaded.loading || pages.fetched > about.limits.offset) return;
    pages.fetching = true;
    addPage(pages)
      .then(() => setPagesAdded((count) => count + 1), tellFailure)
      .finally(() => {
        pages.fetching = false;
      });
  }

  return { ...loaded, loadMore, outdated, refresh };
}
