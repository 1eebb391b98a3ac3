import { useLayoutEffect, useRef } from "preact/hooks";

export function isTyping(event: Event): boolean {
  return event.target instanceof Element && event.target.matches("input:not([type=radio], [type=checkbox]), select");
}

/** Letters are lower case, and "ctrl+" also stands for the Command key. */
export type Shortcuts = Record<string, (() => void) | undefined>;

export function runShortcut(event: KeyboardEvent, shortcuts: Shortcuts): void {
  if (event.defaultPrevented || event.altKey || isTyping(event)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = shortcuts[event.ctrlKey || event.metaKey ? `ctrl+${key}` : key];
  if (!action) return;
  event.preventDefault();
  action();
}

/** Listens to the whole window for as long as the component is shown. */
export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listen = (event: WindowEventMap[Name]) => latest.current(event);
    addEventListener(name, listen);
    return () => removeEventListener(name, listen);
  }, [name]);
}

export function useShortcuts(shortcuts: Shortcuts): void {
  useWindowEvent("keydown", (event) => runShortcut(event, shortcuts));
}
