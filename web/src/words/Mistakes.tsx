import { CircleCheck } from "lucide";
import { useMemo } from "preact/hooks";
import { api, urls } from "../api/client";
import { PhotoLink, useBrowsing } from "../photo/browsing";
import { useLoad } from "../state/load";
import { Empty, Failure, Loading } from "../ui/States";
import { fileName } from "../ui/text";

/** Photos that have a keyword and do not seem to show it. */
export function Mistakes({ word }: { word: string }) {
  const loaded = useLoad(word, () => api.mistakes(word));
  const mistakes = useMemo(() => loaded.value ?? [], [loaded.value]);
  useBrowsing(mistakes, (mistake) => mistake.photo);
  if (loaded.error) return <Failure error={loaded.error} retry={loaded.retry} />;
  if (loaded.loading) return <Loading>Looking for mistakes</Loading>;
  if (mistakes.length === 0) return <Empty icon={CircleCheck} title="Found in every photo that has the keyword" />;
  return (
    <>
      <div class="toolbar quiet">
        These have the keyword but do not seem to show it. If one does, open it and drag a box.
      </div>
      <ul class="sheet" aria-label="Photos where it was not found">
        {mistakes.map(({ photo, path }) => (
          <li key={photo} class="card">
            <PhotoLink id={photo} label={`Open ${fileName(path)}`}>
              <img class="crop" src={urls.thumbnail(photo)} alt="" loading="lazy" />
            </PhotoLink>
            <div class="card-line">
              <span>{fileName(path)}</span>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
