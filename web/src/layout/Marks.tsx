import type { LayoutQuery, Mark, Size } from "../api/types";
import { about } from "../state/library";
import { tell } from "../state/toast";
import { MarkBox } from "./MarkBox";
import { MarkRow } from "./MarkRow";
import type { SetMarks } from "./saved-marks";

export type Marking = {
  marks: Mark[];
  setMarks: SetMarks;
  hueOf: (index: number) => string;
  /** The marks as the server named and described them. Without these, the user must name each. */
  described?: LayoutQuery["marks"];
};

export function addMark({ marks, setMarks }: Marking, mark: Mark): void {
  if (marks.length < about.limits.marks) setMarks([...marks, mark]);
  else tell(`A layout holds ${about.limits.marks} boxes.`, { failed: true });
}

const wordOf = ({ marks, described }: Marking, index: number) => marks[index]?.word || described?.[index]?.word || "";

export function MarkBoxes({ marking, frame }: { marking: Marking; frame: Size }) {
  const { marks, setMarks, hueOf } = marking;
  return (
    <>
      {[...marks.entries()].map(([place, mark]) => (
        <MarkBox
          key={place}
          box={mark.box}
          frame={frame}
          word={wordOf(marking, place)}
          hue={hueOf(place)}
          onChange={(box, done) => setMarks(marks.with(place, { ...mark, box }), done)}
          onRemove={() => setMarks(marks.toSpliced(place, 1))}
        />
      ))}
    </>
  );
}

export function MarkRows({ marking }: { marking: Marking }) {
  const { marks, setMarks, hueOf, described } = marking;
  return (
    <ul class="mark-rows" aria-label="Boxes" hidden={marks.length === 0}>
      {[...marks.entries()].map(([place, mark]) => (
        <MarkRow
          key={place}
          word={wordOf(marking, place)}
          attributes={mark.attributes ?? described?.[place]?.attributes ?? []}
          hue={hueOf(place)}
          asking={!described && !mark.word && place === marks.length - 1}
          onChange={(change) => setMarks(marks.with(place, { ...mark, ...change }))}
          onRemove={() => setMarks(marks.toSpliced(place, 1))}
        />
      ))}
    </ul>
  );
}
