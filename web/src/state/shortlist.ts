import { computed, signal } from "@preact/signals";
import type { Hit } from "../api/types";
import { counted } from "../ui/text";
import { about } from "./library";
import { tell } from "./toast";

export type Listed = Pick<Hit, "id" | "path" | "width" | "height" | "caption" | "credit" | "has_file">;

export const shortlist = signal<Listed[]>([]);
export const shortlisted = computed(() => new Set(shortlist.value.map((photo) => photo.id)));

/** Ids mean something in one library only, and one address serves many in turn. */
const storageKey = () => `shortlist ${about.library}`;

function save(photos: Listed[]): void {
  shortlist.value = photos;
  try {
    localStorage.setItem(storageKey(), JSON.stringify(photos));
  } catch {
    tell("The browser has no room to keep the shortlist. Download it before you close this page.", { failed: true });
  }
}

export function loadShortlist(): void {
  const load = () => {
    shortlist.value = JSON.parse(localStorage.getItem(storageKey()) ?? "[]");
  };
  load();
  addEventListener("storage", load);
}

export function addToShortlist(photos: Listed[]): void {
  const added = photos
    .filter((photo) => !shortlisted.value.has(photo.id))
    .map(({ id, path, width, height, caption, credit, has_file }) => ({
      id,
      path,
      width,
      height,
      caption,
      credit,
      has_file,
    }));
  if (shortlist.value.length + added.length > about.limits.shortlist) {
    tell(`A shortlist holds ${counted(about.limits.shortlist, "photo")}. For more, use \`wherein export\`.`, {
      failed: true,
    });
  } else {
    save([...shortlist.value, ...added]);
  }
}

export function toggleShortlisted(photo: Listed): void {
  if (shortlisted.value.has(photo.id)) save(shortlist.value.filter((other) => other.id !== photo.id));
  else addToShortlist([photo]);
}

export function clearShortlist(): void {
  const before = shortlist.value;
  save([]);
  tell(`Cleared ${counted(before.length, "photo")}`, { undo: () => addToShortlist(before) });
}
