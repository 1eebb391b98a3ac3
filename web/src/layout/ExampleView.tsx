import { ImageUp, Plus } from "lucide";
import { useRef, useState } from "preact/hooks";
import { ApiError, api, urls } from "../api/client";
import type { LayoutRequest, PhotoObject, Size } from "../api/types";
import { mainOfEachWord } from "../photo/objects";
import { useHits } from "../results/hits";
import { Results } from "../results/Results";
import { addressOf, go, here, numberParameter, parameter } from "../state/address";
import { useLoad } from "../state/load";
import { messageOf } from "../state/toast";
import { Combobox, suggestQueries } from "../ui/Combobox";
import { overlap } from "../ui/geometry";
import { Icon } from "../ui/Icon";
import { Regions, Stage } from "../ui/Stage";
import { Failure, Loading, Note } from "../ui/States";
import { hue } from "../ui/text";
import { addMark, MarkBoxes, type Marking, MarkRows } from "./Marks";
import { useMarks } from "./saved-marks";
import { searchByFile, uploading } from "./upload";
import { chosenLayout, useLayoutQuery, Workbench } from "./Workbench";

/** A mark that overlaps an object this much is that object. */
const SAME_BOX = 0.85;

export const exampleAddress = (photo: number) => addressOf("/example", { photo });

function Picker({ problem }: { problem?: string }) {
  const hits = useHits(parameter("q"));
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      {problem && <Note warning>{problem}</Note>}
      <section class="dropzone">
        {uploading.value ? (
          <Loading>Finding the objects in your picture</Loading>
        ) : (
          <>
            <Icon of={ImageUp} />
            <h1>Search by example</h1>
            <p class="quiet">Drop or paste a photo, then mark what matters in it. It is not added to the library.</p>
            <button type="button" class="button primary" onClick={() => chooser.current?.click()}>
              Choose a file
            </button>
            <input
              ref={chooser}
              type="file"
              hidden
              onChange={(event) => searchByFile(event.currentTarget.files?.[0])}
            />
          </>
        )}
      </section>
      <div class="toolbar">
        <h2>Or pick one of yours</h2>
        <Combobox
          class="filter"
          label="Narrow down"
          placeholder="Narrow down"
          value={parameter("q")}
          suggest={suggestQueries}
          onSubmit={(q) => go(here({ q }), { keepScroll: true })}
        />
      </div>
      <Results hits={hits} advice="Try another word, or drop a photo above." linkOf={(hit) => exampleAddress(hit.id)} />
    </>
  );
}

type Picture = Size & { objects: PhotoObject[]; urls: string[]; source: Pick<LayoutRequest, "photo" | "example"> };

function Marker({ picture }: { picture: Picture }) {
  const [marks, setMarks] = useMarks();
  const [hovered, setHovered] = useState<number>();
  const { objects } = picture;
  const layout = chosenLayout("relative");
  const searchable = marks.length > 0 || objects.length > 0;
  const query = useLayoutQuery(searchable ? { ...picture.source, layout, marks } : undefined);
  const described = query.value?.marks ?? [];
  const marking: Marking = {
    marks,
    setMarks,
    hueOf: hue,
    described: described.length === marks.length ? described : [],
  };

  // With no marks, the server has chosen the main objects.
  const thingOf = (index: number) =>
    (marks.length > 0 ? marks : described).findIndex(
      ({ box }) => overlap(box, (objects[index] as PhotoObject).box) > SAME_BOX,
    );
  const isMarked = (index: number) => marks.length > 0 && thingOf(index) >= 0;
  const toggle = (index: number) => {
    const { box, word } = objects[index] as PhotoObject;
    if (isMarked(index)) setMarks(marks.toSpliced(thingOf(index), 1));
    else addMark(marking, { box, word });
  };
  const all = [...objects.keys()];
  const lit = all.filter((index) => index === hovered || thingOf(index) >= 0);
  const offered = mainOfEachWord(objects.filter((_, index) => !isMarked(index))).map((object) =>
    objects.indexOf(object),
  );

  return (
    <Workbench layout={layout} query={query}>
      <div class="toolbar">
        <h1>Search by example</h1>
        <a class="button small" href="/example">
          Change photo
        </a>
      </div>
      <Stage frame={picture} pictures={picture.urls} alt="The example" onDraw={(box) => addMark(marking, { box })}>
        <Regions
          frame={picture}
          objects={objects}
          hueOf={(index) => (thingOf(index) >= 0 ? hue(thingOf(index)) : "hue-none")}
          lit={lit}
          named={lit.filter((index) => !isMarked(index))}
          onHover={setHovered}
          onPick={toggle}
        />
        <MarkBoxes marking={marking} frame={picture} />
      </Stage>
      {marks.length === 0 && (
        <p class="hint">
          {searchable ? "Using its main objects. Click some, or drag a box." : "Drag a box around what matters."}
        </p>
      )}
      <MarkRows marking={marking} />
      <ul class="chips palette" aria-label="Objects">
        {offered.map((index) => (
          <li
            key={index}
            class="chip plain small"
            onPointerEnter={() => setHovered(index)}
            onPointerLeave={() => setHovered(undefined)}
          >
            <button
              type="button"
              aria-label={`Add ${objects[index]?.word}`}
              onFocus={() => setHovered(index)}
              onBlur={() => setHovered(undefined)}
              onClick={() => toggle(index)}
            >
              <Icon of={Plus} />
              {objects[index]?.word}
            </button>
          </li>
        ))}
      </ul>
    </Workbench>
  );
}

async function loadPicture(photo: number | undefined, example: string): Promise<Picture> {
  if (photo === undefined) {
    return { ...(await api.example(example)), urls: [urls.examplePicture(example)], source: { example } };
  }
  const shown = await api.photo(photo);
  return {
    ...shown,
    urls: shown.has_file ? [urls.thumbnail(photo), urls.picture(photo, 1024)] : [],
    source: { photo },
  };
}

export function ExampleView() {
  const photo = numberParameter("photo");
  const example = parameter("example");
  const key = photo?.toString() ?? (example || undefined);
  const picture = useLoad(key, () => loadPicture(photo, example));
  if (key === undefined) return <Picker />;
  if (picture.error instanceof ApiError && picture.error.status === 404)
    return <Picker problem={messageOf(picture.error)} />;
  if (picture.error) return <Failure error={picture.error} retry={picture.retry} />;
  return picture.value && !picture.loading ? (
    <Marker key={key} picture={picture.value} />
  ) : (
    <Loading>Opening the photo</Loading>
  );
}
