import { CircleAlert, type IconNode, Info, Unplug, X } from "lucide";
import type { ComponentChildren } from "preact";
import { ApiError } from "../api/client";
import { dismiss, messageOf, toast, undoLast } from "../state/toast";
import { Icon, IconButton } from "./Icon";
import { classes } from "./text";

/** A message whose `quoted` parts are commands. */
export function Message({ text }: { text: string }) {
  return <>{text.split("`").map((part, index) => (index % 2 === 1 ? <code key={part}>{part}</code> : part))}</>;
}

export function Empty({ icon, title, children }: { icon: IconNode; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Icon of={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry: () => void }) {
  const unreachable = error instanceof ApiError && error.status === 0;
  return (
    <div role="alert">
      <Empty icon={unreachable ? Unplug : CircleAlert} title={unreachable ? "No connection" : "That did not work"}>
        <p>
          <Message text={messageOf(error)} />
        </p>
        <button type="button" class="button" onClick={retry}>
          Try again
        </button>
      </Empty>
    </div>
  );
}

/** Fades in late, so that a quick answer shows no flash. */
export function Loading({ children }: { children: ComponentChildren }) {
  return (
    <p class="loading" role="status">
      <span class="spinner" />
      {children}
    </p>
  );
}

export function Note({ warning, children }: { warning?: boolean; children: ComponentChildren }) {
  return (
    <div class={classes("note", warning && "warning")}>
      <Icon of={warning ? CircleAlert : Info} />
      <div>{children}</div>
    </div>
  );
}

export function Toast() {
  const shown = toast.value;
  return (
    <div class="toasts" role="status">
      {shown && (
        <div class={classes("toast", shown.failed && "failed")}>
          <span>
            <Message text={shown.text} />
          </span>
          {shown.undo && (
            <button type="button" class="link" onClick={undoLast}>
              Undo
            </button>
          )}
          <IconButton of={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
