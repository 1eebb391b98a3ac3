import { Sparkles } from "lucide";
import { api } from "../api/client";
import type { RareLayout } from "../api/types";
import { Grid } from "../results/Grid";
import { searchAddress } from "../search/SearchBox";
import { go, here, parameter } from "../state/address";
import { useLoad } from "../state/load";
import { Combobox, suggestWords } from "../ui/Combobox";
import { Empty, Failure, Loading } from "../ui/States";
import { formatted } from "../ui/text";

const SHOWN = 200;

const captionOf = ({ layout, count, of }: RareLayout) => ({
  title: <a href={searchAddress(layout)}>{layout}</a>,
  facts: `${formatted(count)} of ${formatted(of)}`,
});

function Gallery({ word }: { word: string }) {
  const rare = useLoad(word, () => api.rare(word, SHOWN));
  if (rare.error) return <Failure error={rare.error} retry={rare.retry} />;
  if (!rare.value || rare.loading) return <Loading>Comparing layouts</Loading>;
  if (rare.value.length > 0) return <Grid photos={rare.value} captionOf={captionOf} />;
  return (
    <Empty icon={Sparkles} title="Nothing stands out">
      <p>
        A layout is rare only among many photos with the same two things.{" "}
        {word ? "Try another word." : "Index more photos."}
      </p>
    </Empty>
  );
}

export function RareView() {
  const word = parameter("word");
  return (
    <>
      <header class="toolbar">
        <div>
          <h1>Rare layouts</h1>
          <p class="quiet">
            Photos that break this collection’s habits. “2 of 340” counts the photos that have both things.
          </p>
        </div>
        <Combobox
          class="filter"
          label="With the word"
          placeholder="With any word"
          value={word}
          suggest={suggestWords}
          onSubmit={(word) => go(here({ word }))}
        />
      </header>
      <Gallery word={word} />
    </>
  );
}
