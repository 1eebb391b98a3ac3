import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { here, isPlainClick, openPhoto } from "../state/address";

/** The photos of the view, in order, for Previous and Next. */
export const browsing = signal<number[]>([]);

export function useBrowsing<T>(items: T[], idOf: (item: T) => number): void {
  useLayoutEffect(() => {
    browsing.value = [...new Set(items.map(idOf))];
    return () => {
      browsing.value = [];
    };
  }, [items]);
}

type Props = {
  id: number;
  /** Where it leads, if not to the photo. */
  href?: string;
  label: string;
  class?: string;
  style?: Record<string, string>;
  children: ComponentChildren;
};

/** Opens a photo over the view or, as any link does, in a new tab. */
export function PhotoLink({ id, href, label, children, ...rest }: Props) {
  function onClick(event: MouseEvent) {
    if (href || !isPlainClick(event)) return;
    event.preventDefault();
    openPhoto(id);
  }
  return (
    <a href={href ?? here({ open: id })} aria-label={label} onClick={onClick} {...rest}>
      {children}
    </a>
  );
}
