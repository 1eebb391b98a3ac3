import { signal } from "@preact/signals";
import { api } from "../api/client";
import { addressOf, go } from "../state/address";
import { about } from "../state/library";
import { tell, tellFailure } from "../state/toast";
import { useWindowEvent } from "../ui/keys";
import { bytesText } from "../ui/text";

export const uploading = signal(false);
export const draggingFile = signal(false);

export async function searchByFile(file: File | undefined): Promise<void> {
  if (!file) return;
  if (file.size > about.limits.upload_bytes) {
    tell(`An example may be ${bytesText(about.limits.upload_bytes)}. Use a smaller copy.`, { failed: true });
    return;
  }
  go("/example");
  uploading.value = true;
  try {
    go(addressOf("/example", { example: (await api.addExample(file)).key }));
  } catch (error) {
    tellFailure(error);
  } finally {
    uploading.value = false;
  }
}

/** A picture that is pasted or dropped on any view becomes the example. */
export function usePastedAndDroppedFiles(): void {
  useWindowEvent("paste", (event) => {
    const pasted = event.clipboardData;
    // Spreadsheets put a picture of the cells beside their text.
    if (event.target instanceof HTMLInputElement && pasted?.types.includes("text/plain")) return;
    void searchByFile(pasted?.files[0]);
  });
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    draggingFile.value = true;
  });
  useWindowEvent("dragleave", (event) => {
    if (!event.relatedTarget) draggingFile.value = false;
  });
  useWindowEvent("drop", (event) => {
    draggingFile.value = false;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void searchByFile(event.dataTransfer.files[0]);
  });
}
