import type { IconNode } from "lucide";
import { h } from "preact";
import { classes } from "./text";

export function Icon({ of }: { of: IconNode }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {of.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

type Props = {
  of: IconNode;
  label: string;
  onClick: () => void;
  pressed?: boolean;
  disabled?: boolean;
  class?: string;
};

export function IconButton({ of, label, onClick, pressed, disabled, class: extra }: Props) {
  return (
    <button
      type="button"
      class={classes("icon-button", extra)}
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon of={of} />
    </button>
  );
}
