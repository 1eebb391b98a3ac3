import { useState } from "preact/hooks";
import { api, urls } from "../api/client";
import type { Box, WordObject } from "../api/types";
import { placeOf } from "../state/corrections";
import { useLoad } from "../state/load";
import { moved, pathOf } from "../ui/geometry";

const SIDE = 320;
/** How much of its surroundings an object is shown with. */
const CONTEXT = 1.35;
const LEAST_SHARE = 0.3;

function surroundings({ box: [x0, y0, x1, y1], width, height }: WordObject): Box {
  const side = Math.max(CONTEXT * Math.max(x1 - x0, y1 - y0), LEAST_SHARE * Math.max(width, height));
  const [across, down] = [Math.min(side, width) / 2, Math.min(side, height) / 2];
  const [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
  return moved([x - across, y - down, x + across, y + down], [0, 0], { width, height }).map(Math.round) as Box;
}

/** An object in its surroundings, which are dimmed. */
export function Crop({ object }: { object: WordObject }) {
  const [part] = useState(() => surroundings(object));
  const outline = useLoad("", async () => {
    const { objects } = await api.photo(object.photo);
    return objects[placeOf(object, objects)]?.outline;
  });
  const rectangle = ([x0, y0, x1, y1]: Box) => [x0, y0, x1, y0, x1, y1, x0, y1];
  const shape = pathOf(outline.value ?? [rectangle(object.box)]);
  const [x, y, width, height] = [part[0], part[1], part[2] - part[0], part[3] - part[1]];
  return (
    <svg class="crop" viewBox={`${x} ${y} ${width} ${height}`} aria-hidden="true">
      <image
        href={urls.crop(object.photo, SIDE, part)}
        x={x}
        y={y}
        width={width}
        height={height}
        preserveAspectRatio="none"
      />
      {!outline.loading && (
        <>
          <path class="outside" d={pathOf([rectangle(part)]) + shape} />
          <path class="border" d={shape} />
        </>
      )}
    </svg>
  );
}
