import { RefreshCw, SearchX, Star } from "lucide";
import type { ComponentChildren } from "preact";
import type { Hit, SearchResult } from "../api/types";
import { addToShortlist } from "../state/shortlist";
import { tell } from "../state/toast";
import { Icon } from "../ui/Icon";
import { Empty, Failure, Loading, Message, Note } from "../ui/States";
import { classes, counted, formatted } from "../ui/text";
import { Grid } from "./Grid";
import type { Hits } from "./hits";

function countText({ hits, more }: SearchResult): string {
  const full = hits.filter((hit) => !hit.partial).length;
  if (full === hits.length && more) return `${formatted(full)}+ photos`;
  return full === 0 ? "No full match" : counted(full, "photo");
}

export function RefreshButton({ hits }: { hits: Hits }) {
  return (
    hits.outdated && (
      <button type="button" class="button small accent" onClick={hits.refresh}>
        <Icon of={RefreshCw} />
        Show newly indexed
      </button>
    )
  );
}

/** The count, and what can be done with all the hits. */
export function Summary({ hits }: { hits: Hits }) {
  if (!hits.value?.hits.length) return null;
  const full = hits.value.hits.filter((hit) => !hit.partial);
  const addAll = () => {
    tell(`Shortlisted ${counted(full.length, "photo")}`);
    addToShortlist(full);
  };
  return (
    <div class="summary">
      <RefreshButton hits={hits} />
      <span class="quiet" role="status">
        {countText(hits.value)}
      </span>
      {full.length > 0 && (
        <button type="button" class="button small" onClick={addAll}>
          <Icon of={Star} />
          Shortlist {formatted(full.length)}
        </button>
      )}
    </div>
  );
}

type Props = {
  hits: Hits;
  /** What to try when nothing matches. */
  advice: ComponentChildren;
  linkOf?: (hit: Hit) => string;
};

export function Results({ hits, advice, linkOf }: Props) {
  const result = hits.value;
  if (hits.error) return <Failure error={hits.error} retry={hits.retry} />;
  if (!result) return <Loading>Searching</Loading>;
  return (
    <div class={classes("results", hits.loading && "stale")} aria-busy={hits.loading}>
      {result.notes.map((note) => (
        <Note key={note}>
          <Message text={note} />
        </Note>
      ))}
      {result.hits.length > 0 ? (
        <Grid photos={result.hits} onMore={hits.loadMore} linkOf={linkOf} />
      ) : (
        <Empty icon={SearchX} title="No photo matches">
          <p>{advice}</p>
        </Empty>
      )}
    </div>
  );
}
