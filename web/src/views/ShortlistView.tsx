import { FileArchive, FileSpreadsheet, Star } from "lucide";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import type { Download, DownloadFormat } from "../api/types";
import { save } from "../photo/actions";
import { Grid } from "../results/Grid";
import { clearShortlist, shortlist } from "../state/shortlist";
import { tell, tellFailure } from "../state/toast";
import { Icon } from "../ui/Icon";
import { Empty, Note } from "../ui/States";
import { counted, fileName } from "../ui/text";

const DATA_SETS: Record<Exclude<DownloadFormat, "originals" | "list">, string> = {
  coco: "COCO",
  yolo: "YOLO boxes",
  "yolo-seg": "YOLO polygons",
  voc: "Pascal VOC",
  png: "PNG masks",
  crops: "Crops",
  csv: "Boxes as CSV",
  xmp: "XMP sidecars",
};

function LeftOut({ download }: { download: Download }) {
  return (
    <Note warning>
      <details>
        <summary>
          {download.name} leaves out {counted(download.left_out.length, "photo")}
        </summary>
        <ul>
          {download.left_out.map(({ id, path, reason }) => (
            <li key={id}>{reason.includes(path) ? reason : `${fileName(path)}: ${reason}`}</li>
          ))}
        </ul>
      </details>
    </Note>
  );
}

export function ShortlistView() {
  const [dataSet, setDataSet] = useState<DownloadFormat>("coco");
  const [preparing, setPreparing] = useState(false);
  const [last, setLast] = useState<Download>();
  const photos = shortlist.value;

  async function download(format: DownloadFormat) {
    setPreparing(true);
    try {
      const prepared = await api.prepareDownload(
        photos.map((photo) => photo.id),
        format,
      );
      save(prepared.url);
      tell(`Downloading ${prepared.name}`);
      setLast(prepared);
    } catch (error) {
      tellFailure(error);
    }
    setPreparing(false);
  }

  if (photos.length === 0) {
    return (
      <Empty icon={Star} title="Your shortlist is empty">
        <p>
          Star photos as you <a href="/">search</a>, then download them here as a zip, a CSV or a data set.
        </p>
      </Empty>
    );
  }
  return (
    <>
      <header class="toolbar">
        <div>
          <h1>Shortlist</h1>
          <p class="quiet" role="status">
            {preparing ? "Preparing the download" : `${counted(photos.length, "photo")}, kept in this browser`}
          </p>
        </div>
        <fieldset class="buttons" disabled={preparing}>
          <button type="button" class="button primary" onClick={() => download("originals")}>
            <Icon of={FileArchive} />
            Originals as zip
          </button>
          <button type="button" class="button" onClick={() => download("list")}>
            <Icon of={FileSpreadsheet} />
            CSV
          </button>
          <span class="joined">
            <select
              aria-label="Data set format"
              value={dataSet}
              onChange={(event) => setDataSet(event.currentTarget.value as DownloadFormat)}
            >
              {Object.entries(DATA_SETS).map(([format, name]) => (
                <option key={format} value={format}>
                  {name}
                </option>
              ))}
            </select>
            <button type="button" class="button" onClick={() => download(dataSet)}>
              Data set
            </button>
          </span>
          <button type="button" class="button" onClick={clearShortlist}>
            Clear
          </button>
        </fieldset>
      </header>
      {last && last.left_out.length > 0 && <LeftOut download={last} />}
      <Grid photos={photos} />
    </>
  );
}
