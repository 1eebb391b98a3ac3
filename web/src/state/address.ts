import { signal } from "@preact/signals";

/** The address holds all that decides what is shown, so Back, reloading and bookmarks work. */
export const address = signal(new URL(location.href));

/** Whether the current address was reached by Back or Forward. */
export let revisited = false;

type Entry = { scroll?: number; overlay?: boolean } | null;
type Parameters = Record<string, string | number | undefined>;

export function parameter(name: string): string {
  return address.value.searchParams.get(name) ?? "";
}

export function numberParameter(name: string): number | undefined {
  return /^\d+$/.test(parameter(name)) ? Number(parameter(name)) : undefined;
}

/** Parameters that are empty or undefined are left out. */
export function addressOf(path: string, parameters: Parameters = {}): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined && value !== "") query.set(name, String(value));
  }
  return query.size > 0 ? `${path}?${query}` : path;
}

export function here(changes: Parameters): string {
  return addressOf(address.value.pathname, { ...Object.fromEntries(address.value.searchParams), ...changes });
}

export function go(target: string, { replace = false, keepScroll = false, overlay = false } = {}): void {
  const url = new URL(target, location.href);
  if (replace || url.href === location.href) {
    history.replaceState(history.state, "", url);
  } else {
    history.replaceState({ ...history.state, scroll: scrollY } satisfies Entry, "");
    history.pushState({ overlay } satisfies Entry, "", url);
  }
  revisited = false;
  address.value = url;
  if (!keepScroll) scrollTo(0, 0);
}

/** A photo opens over any view, as one step of history however many photos are then paged through. */
export function openPhoto(id: number): void {
  go(here({ open: id }), { replace: parameter("open") !== "", keepScroll: true, overlay: true });
}

export function closePhoto(): void {
  if ((history.state as Entry)?.overlay) history.back();
  else go(here({ open: undefined }), { replace: true, keepScroll: true });
}

export function isPlainClick(event: MouseEvent): boolean {
  return event.button === 0 && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
}

export function followAddress(): void {
  history.scrollRestoration = "manual";
  addEventListener("popstate", (event) => {
    revisited = true;
    address.value = new URL(location.href);
    const scroll = (event.state as Entry)?.scroll ?? 0;
    // The second frame is the first in which the grid has its height.
    requestAnimationFrame(() => requestAnimationFrame(() => scrollTo(0, scroll)));
  });
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (!link || event.defaultPrevented || !isPlainClick(event) || link.hasAttribute("download") || link.target) return;
    event.preventDefault();
    go(link.href);
  });
}
