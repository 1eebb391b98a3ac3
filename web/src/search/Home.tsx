import { FolderPlus, Search } from "lucide";
import { api } from "../api/client";
import type { Completion } from "../api/types";
import { mainOfEachWord } from "../photo/objects";
import { useHits } from "../results/hits";
import { RefreshButton, Results } from "../results/Results";
import { about, status } from "../state/library";
import { useLoad } from "../state/load";
import { Icon } from "../ui/Icon";
import { Empty } from "../ui/States";
import { counted, formatted } from "../ui/text";
import { searchAddress } from "./SearchBox";

const COMMON_WORDS = 14;

export function useCommonWords(): Completion[] {
  const words = useLoad(`${Boolean(status.value?.perceived)}`, () => api.complete("", COMMON_WORDS));
  return (words.value ?? []).filter((word) => word.photos > 0);
}

/** Queries that show what can be asked, made from a photo of this library so that they find something. */
async function inventQueries(word: string): Promise<string[]> {
  const { hits } = await api.search(word, 0, 8);
  const photos = await Promise.all(hits.map((hit) => api.photo(hit.id)));
  const pairs = photos
    .map(({ id, objects }) => ({ photo: id, main: mainOfEachWord(objects).slice(0, 2) }))
    .filter(({ main }) => main.length === 2);
  const layouts = await Promise.all(
    pairs.map(({ photo, main }) =>
      api.layout({ photo, marks: main.map(({ box, word }) => ({ box, word, attributes: [] })) }),
    ),
  );
  // The last clause is the relation.
  const relations = new Set(layouts.map(({ text }) => text.split(", ").at(-1) ?? text));
  return [...[...relations].slice(0, 3), `${word} on the left`];
}

function NoPhotos() {
  return (
    <Empty icon={FolderPlus} title="This library has no photos yet">
      <p>
        Add a folder with <code>wherein index ~/Pictures</code>. Photos appear here as they are read.
      </p>
    </Empty>
  );
}

export function Home() {
  const hits = useHits("");
  const words = useCommonWords();
  const commonest = about.suggestions.length === 0 ? words[0]?.text : undefined;
  const invented = useLoad(commonest, () => inventQueries(`${commonest}`));
  if (hits.value?.hits.length === 0) return <NoPhotos />;
  return (
    <>
      <section class="welcome">
        <h1>Find photos by what is where</h1>
        <p class="quiet">
          Describe a layout in words, <a href="/example">mark it on a photo</a>, or <a href="/sketch">sketch it</a>.
        </p>
        <ul class="chips" aria-label="Queries to try">
          {(invented.value ?? about.suggestions).map((text) => (
            <li key={text} class="chip suggested">
              <a href={searchAddress(text)}>
                <Icon of={Search} />
                {text}
              </a>
            </li>
          ))}
        </ul>
        <ul class="chips common" aria-label="Common words">
          {words.map(({ word, text, photos }) => (
            <li key={word} class="chip plain">
              <a href={searchAddress(text)}>
                {word} <span class="quiet">{formatted(photos)}</span>
              </a>
            </li>
          ))}
        </ul>
      </section>
      <div class="toolbar">
        <h2>{status.value ? counted(status.value.photos, "photo") : "Photos"}</h2>
        <RefreshButton hits={hits} />
      </div>
      <Results hits={hits} advice="" />
    </>
  );
}
