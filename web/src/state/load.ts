import { useLayoutEffect, useRef, useState } from "preact/hooks";

export type Loaded<T> = {
  /** While `loading`, that of the key before. */
  value: T | undefined;
  error: unknown;
  loading: boolean;
  retry: () => void;
};

type Outcome<T> = { key?: string; value?: T; error?: unknown };

/**
 * Loads whenever `key` changes; an undefined key loads nothing. With `follow`, one request runs at a time and every
 * answer is shown, so results keep up with a key that changes faster than the server answers.
 */
export function useLoad<T>(key: string | undefined, load: () => Promise<T>, follow = false): Loaded<T> {
  const [outcome, setOutcome] = useState<Outcome<T>>({});
  const latest = useRef({ key, load, started: 0, running: false }).current;
  Object.assign(latest, { key, load });

  async function start(): Promise<void> {
    const { key, load } = latest;
    if (key === undefined) return setOutcome({});
    if (follow && latest.running) return;
    const turn = ++latest.started;
    latest.running = true;
    const result: Outcome<T> = await load().then(
      (value) => ({ key, value }),
      (error) => ({ key, error }),
    );
    if (turn !== latest.started) return;
    latest.running = false;
    setOutcome(result);
    if (latest.key !== key) void start();
  }

  useLayoutEffect(() => void start(), [key]);

  if (key === undefined) return { value: undefined, error: undefined, loading: false, retry: start };
  const loading = outcome.key !== key;
  const retry = () => {
    setOutcome({});
    void start();
  };
  return { value: outcome.value, error: loading ? undefined : outcome.error, loading, retry };
}
