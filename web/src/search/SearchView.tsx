import { TextSearch } from "lucide";
import { ApiError } from "../api/client";
import type { ErrorBody } from "../api/types";
import { useHits } from "../results/hits";
import { Results, Summary } from "../results/Results";
import { go, parameter } from "../state/address";
import { messageOf } from "../state/toast";
import { Empty, Message } from "../ui/States";
import { Chips } from "./Chips";
import { Home } from "./Home";
import { searchAddress } from "./SearchBox";

function Misunderstood({ text, problem }: { text: string; problem: ErrorBody }) {
  const bytes = new TextEncoder().encode(text);
  const piece = (from: number, to?: number) => new TextDecoder().decode(bytes.slice(from, to));
  const { position = 0, length = 0, suggestion } = problem;
  return (
    <div role="alert">
      <Empty icon={TextSearch} title="That was not understood">
        {length > 0 && (
          <p class="quoted">
            {piece(0, position)}
            <mark>{piece(position, position + length)}</mark>
            {piece(position + length)}
          </p>
        )}
        <p>
          <Message text={messageOf(problem.error)} />
        </p>
        {suggestion ? (
          <a class="button primary" href={searchAddress(suggestion)}>
            Search for “{suggestion}”
          </a>
        ) : (
          <p>Try clauses such as “two dogs on a sofa” or “sky at the top, no people”.</p>
        )}
      </Empty>
    </div>
  );
}

function Found({ text }: { text: string }) {
  const hits = useHits(text);
  if (hits.error instanceof ApiError && hits.error.status === 400) {
    return <Misunderstood text={text} problem={hits.error.body} />;
  }
  const advice = (
    <>
      Remove a clause above, or see which <a href="/words">words</a> this library has.
    </>
  );
  return (
    <>
      {hits.value && (
        <div class="toolbar">
          <Chips query={hits.value.query} onChange={(changed) => go(searchAddress(changed))} />
          <Summary hits={hits} />
        </div>
      )}
      <Results hits={hits} advice={advice} />
    </>
  );
}

export function SearchView() {
  const text = parameter("q");
  return text ? <Found text={text} /> : <Home />;
}
