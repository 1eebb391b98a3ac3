import { computed, signal } from "@preact/signals";
import { api } from "../api/client";
import type { About, Status } from "../api/types";

/** Set before anything is drawn. */
export let about: About;

export const status = signal<Status | undefined>(undefined);
export const statusError = signal<unknown>(undefined);

/** Counts this page's corrections and word settings. */
export const edits = signal(0);

/** Changes when `index` or `import` changes what a search could find. */
export const contents = computed(() => {
  const now = status.value;
  return now && `${now.photos} ${now.perceived} ${now.unaligned}`;
});

const POLL_WHILE_INDEXING_MS = 1500;
const POLL_MS = 5000;
/** A large library takes long to count, and searches should have the server most of the time. */
const REST_PER_WORK = 20;

async function pollStatus(): Promise<void> {
  const start = performance.now();
  if (!document.hidden || !status.value) {
    try {
      status.value = await api.status();
      statusError.value = undefined;
    } catch (error) {
      statusError.value = error;
    }
  }
  const least = status.value?.indexing ? POLL_WHILE_INDEXING_MS : POLL_MS;
  setTimeout(pollStatus, Math.max(least, REST_PER_WORK * (performance.now() - start)));
}

export async function connect(): Promise<void> {
  about = await api.about();
  void pollStatus();
}
