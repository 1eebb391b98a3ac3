import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useBrowsing } from "../photo/browsing";
import { numberParameter } from "../state/address";
import { toggleShortlisted } from "../state/shortlist";
import { runShortcut, useWindowEvent } from "../ui/keys";
import { HEADING_HEIGHT, layRows, neighbour } from "./rows";
import { type Caption, type Shown, Tile } from "./Tile";

/** Rows this far outside the window are drawn too; scrolling redraws in steps. */
const MARGIN = 500;
const SCROLL_STEP = 100;
const SETTLE_MS = 400;
const LOAD_AHEAD = 2000;

type Props<T> = {
  photos: T[];
  /** Called when the end comes near. */
  onMore?: () => void;
  /** Where a click leads, if not to the photo. */
  linkOf?: (photo: T) => string;
  /** Stands in for the photo's own. */
  captionOf?: (photo: T) => Caption;
};

/** Any number of photos. Only those near the window are in the document. */
export function Grid<T extends Shown>({ photos, onMore, linkOf, captionOf }: Props<T>) {
  const element = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(0);
  const [seenFrom, setSeenFrom] = useState(0);

  const measure = () => {
    const bounds = element.current?.getBoundingClientRect();
    setWidth(bounds?.width ?? 0);
    setSeenFrom(Math.round(-(bounds?.top ?? 0) / SCROLL_STEP) * SCROLL_STEP);
  };
  useLayoutEffect(measure, [photos]);
  useWindowEvent("scroll", measure);
  useWindowEvent("resize", measure);

  // Rows beyond the window would compete with the first screen for connections and decoding.
  const first = photos[0];
  const [settledOn, setSettledOn] = useState<T>();
  useEffect(() => {
    const timer = setTimeout(() => setSettledOn(first), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [first]);
  const margin = settledOn === first || seenFrom > 0 ? MARGIN : SCROLL_STEP / 2;

  const rows = useMemo(() => {
    const headingOf = (index: number) =>
      photos[index]?.partial && !photos[index - 1]?.partial ? "Partial matches" : undefined;
    return width > 0 ? layRows(photos, width, headingOf) : [];
  }, [photos, width]);
  const last = rows.at(-1);
  const height = last ? last.top + last.height : 0;
  const seenTo = seenFrom + innerHeight;

  const open = numberParameter("open");
  const nearEnd = (last && height < seenTo + LOAD_AHEAD) || photos.slice(-3).some((photo) => photo.id === open);
  useEffect(() => {
    if (nearEnd && margin === MARGIN) onMore?.();
  }, [nearEnd, margin, photos]);
  useBrowsing(photos, (photo) => photo.id);

  function onKeyDown(event: KeyboardEvent, index: number, photo: T) {
    const step = (across: number, down: number) => () =>
      element.current?.querySelector<HTMLElement>(`[data-index="${neighbour(rows, index, across, down)}"] a`)?.focus();
    runShortcut(event, {
      ArrowLeft: step(-1, 0),
      ArrowRight: step(1, 0),
      ArrowUp: step(0, -1),
      ArrowDown: step(0, 1),
      s: () => toggleShortlisted(photo),
    });
  }

  const near = rows.filter((row) => row.top + row.height > seenFrom - margin && row.top < seenTo + margin);
  return (
    <section ref={element} class="grid" aria-label="Photos" style={{ height: `${height}px` }}>
      {near.flatMap((row) => [
        row.heading && (
          <h2 key="heading" style={{ top: `${row.top - HEADING_HEIGHT}px`, height: `${HEADING_HEIGHT}px` }}>
            {row.heading}
          </h2>
        ),
        ...row.cells.map(({ index, left, width }) => {
          const photo = photos[index] as T;
          return (
            <Tile
              key={photo.id}
              photo={photo}
              index={index}
              place={{ left, top: row.top, width, height: row.pictureHeight }}
              link={linkOf?.(photo)}
              caption={captionOf?.(photo)}
              onKeyDown={(event) => onKeyDown(event, index, photo)}
            />
          );
        }),
      ])}
    </section>
  );
}
