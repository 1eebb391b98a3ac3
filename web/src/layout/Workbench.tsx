import { CircleAlert, SquareDashedMousePointer } from "lucide";
import type { ComponentChildren } from "preact";
import { ApiError, api } from "../api/client";
import type { LayoutQuery, LayoutRequest } from "../api/types";
import { useHits } from "../results/hits";
import { Results, Summary } from "../results/Results";
import { searchAddress } from "../search/SearchBox";
import { go, here, parameter } from "../state/address";
import { type Loaded, useLoad } from "../state/load";
import { messageOf } from "../state/toast";
import { Choice } from "../ui/Choice";
import { Combobox, suggestQueries } from "../ui/Combobox";
import { Empty, Failure, Loading } from "../ui/States";
import { withoutCoordinates } from "../ui/text";

type Layout = NonNullable<LayoutRequest["layout"]>;

export function chosenLayout(usual: Layout): Layout {
  const text = parameter("layout");
  return text === "relative" || text === "absolute" ? text : usual;
}

/** The query that some marks make. With no request there is none. */
export function useLayoutQuery(request: LayoutRequest | undefined): Loaded<LayoutQuery> {
  return useLoad(request && JSON.stringify(request), () => api.layout(request ?? {}), true);
}

const MEANINGS: Record<Layout, string> = {
  relative: "How the boxes lie to one another, anywhere in the photo.",
  absolute: "Each box where it is drawn, at about that size.",
};

function Matches({ query }: { query: Loaded<LayoutQuery> }) {
  const text = query.value?.text && [query.value.text, parameter("also")].filter(Boolean).join(", ");
  const hits = useHits(text || undefined, true);
  const error = query.error ?? hits.error;
  if (error instanceof ApiError && error.status === 400) {
    return (
      <Empty icon={CircleAlert} title="This layout cannot be searched yet">
        <p role="alert">{messageOf(error)}</p>
      </Empty>
    );
  }
  if (query.error) return <Failure error={query.error} retry={query.retry} />;
  if (!text && query.loading) return <Loading>Searching</Loading>;
  if (!text) {
    return (
      <Empty icon={SquareDashedMousePointer} title="Draw a box and name it">
        <p>Photos with that layout appear here, and follow as you drag.</p>
      </Empty>
    );
  }
  return (
    <>
      <div class="toolbar">
        <a class="understood" href={searchAddress(text)} title="Edit as text">
          {withoutCoordinates(text)}
        </a>
        <Summary hits={hits} />
      </div>
      <Results hits={hits} advice="Remove a box or an attribute, or try the other kind of layout." />
    </>
  );
}

type Props = { layout: Layout; query: Loaded<LayoutQuery>; children: ComponentChildren };

/** Marks on one side, and the photos that they find on the other. */
export function Workbench({ layout, query, children }: Props) {
  const set = (changes: Record<string, string>) => go(here(changes), { keepScroll: true });
  return (
    <div class="workbench">
      <div class="panel">
        {children}
        <div class="settings">
          <span class="label">Layout</span>
          <div>
            <Choice
              label="Layout"
              value={layout}
              options={[
                ["relative", "Relative"],
                ["absolute", "Absolute"],
              ]}
              onChange={(layout) => set({ layout })}
            />
            <p class="hint">{MEANINGS[layout]}</p>
          </div>
          <span class="label">Also</span>
          <Combobox
            label="Also"
            placeholder="no people, horizontal"
            value={parameter("also")}
            suggest={suggestQueries}
            submitOnBlur
            onSubmit={(also) => set({ also })}
          />
        </div>
      </div>
      <div>
        <Matches query={query} />
      </div>
    </div>
  );
}
