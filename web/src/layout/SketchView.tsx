import { Plus } from "lucide";
import type { Box, Mark } from "../api/types";
import { useCommonWords } from "../search/Home";
import { Icon } from "../ui/Icon";
import { Stage } from "../ui/Stage";
import { hue } from "../ui/text";
import { addMark, MarkBoxes, type Marking, MarkRows } from "./Marks";
import { useMarks } from "./saved-marks";
import { chosenLayout, useLayoutQuery, Workbench } from "./Workbench";

const CANVAS = { width: 600, height: 400 };

/** Where boxes that are added without drawing go, in turn. */
const FREE_PLACES: Box[] = [
  [40, 140, 270, 360],
  [330, 140, 560, 360],
  [40, 20, 560, 120],
  [200, 110, 400, 290],
];

const inFractions = ([x0, y0, x1, y1]: Box): Box => [
  x0 / CANVAS.width,
  y0 / CANVAS.height,
  x1 / CANVAS.width,
  y1 / CANVAS.height,
];

export function SketchView() {
  const [marks, setMarks] = useMarks();
  const words = useCommonWords();
  const layout = chosenLayout("absolute");
  const named = marks.filter((mark) => mark.word);
  const query = useLayoutQuery(
    named.length > 0 ? { layout, marks: named.map((mark) => ({ ...mark, box: inFractions(mark.box) })) } : undefined,
  );
  const hueOf = (index: number) => {
    const thing = named.indexOf(marks[index] as Mark);
    return thing >= 0 ? hue(thing) : "hue-none";
  };
  const marking: Marking = { marks, setMarks, hueOf };
  const add = (word?: string) => addMark(marking, { box: FREE_PLACES[marks.length % FREE_PLACES.length] as Box, word });

  return (
    <Workbench layout={layout} query={query}>
      <div class="toolbar">
        <h1>Sketch a layout</h1>
        {marks.length > 0 && (
          <button type="button" class="button small" onClick={() => setMarks([])}>
            Clear
          </button>
        )}
      </div>
      <Stage class="canvas" frame={CANVAS} pictures={[]} alt="Canvas" onDraw={(box) => addMark(marking, { box })}>
        {marks.length === 0 && <span class="invitation">Drag to draw a box</span>}
        <MarkBoxes marking={marking} frame={CANVAS} />
      </Stage>
      <MarkRows marking={marking} />
      <ul class="chips palette" aria-label="Add a box">
        {[undefined, ...words.slice(0, 9).map(({ word }) => word)].map((word) => (
          <li key={word ?? ""} class="chip plain small">
            <button type="button" aria-label={`Add ${word ?? "a box"}`} onClick={() => add(word)}>
              <Icon of={Plus} />
              {word ?? "Box"}
            </button>
          </li>
        ))}
      </ul>
    </Workbench>
  );
}
