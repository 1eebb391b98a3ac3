import { signal } from "@preact/signals";

type Options = { undo?: () => void; failed?: boolean };

export const toast = signal<({ text: string } & Options) | undefined>(undefined);

let timer = 0;

export function tell(text: string, options: Options = {}): void {
  toast.value = { text, ...options };
  clearTimeout(timer);
  timer = window.setTimeout(dismiss, options.undo || options.failed ? 12_000 : 2500);
}

export function dismiss(): void {
  toast.value = undefined;
}

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return /^(wherein|\S*[./])/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

export function tellFailure(error: unknown): void {
  tell(messageOf(error), { failed: true });
}

export function undoLast(): void {
  const undo = toast.value?.undo;
  if (!undo) return;
  dismiss();
  undo();
}
