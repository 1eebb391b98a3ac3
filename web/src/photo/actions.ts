import { urls } from "../api/client";
import { tell } from "../state/toast";

export async function copyPath(path: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(path);
    tell("Path copied");
  } catch {
    // Browsers keep the clipboard from plain HTTP pages of another machine.
    prompt("Copy the path:", path);
  }
}

export function save(url: string): void {
  Object.assign(document.createElement("a"), { href: url, download: "" }).click();
}

export async function downloadOriginal(id: number): Promise<void> {
  // A download that fails would not say why.
  const probe = await fetch(urls.original(id), { method: "HEAD" }).catch(() => undefined);
  if (probe?.ok) save(urls.original(id));
  else if (probe) tell("The original is offline. Connect its drive, then try again.", { failed: true });
  else tell("wherein is not answering. Start it again with `wherein serve`.", { failed: true });
}
