import type { Status } from "../api/types";
import { about, status, statusError } from "../state/library";
import { Failure, Loading, Note } from "../ui/States";
import { bytesText, counted, formatted, percent } from "../ui/text";

const MOST_SKIPPED_LISTED = 200;

export const progressOf = ({ perceived, waiting }: Status) => perceived / Math.max(perceived + waiting, 1);

function Indexing({ now }: { now: Status }) {
  if (!now.indexing && now.waiting === 0) return null;
  return (
    <section class="box">
      <h2>{now.indexing ? "Indexing" : "Indexing is not finished"}</h2>
      <progress value={progressOf(now)} aria-label="Indexing" />
      <p class="quiet">
        {formatted(now.perceived)} of {counted(now.perceived + now.waiting, "photo")}.{" "}
        {now.indexing ? (
          "The rest can be found by keyword already."
        ) : (
          <>
            Run <code>wherein index</code> on the same folders to go on.
          </>
        )}
      </p>
    </section>
  );
}

function Folders({ now }: { now: Status }) {
  const online = now.folders.filter((folder) => !now.offline.some(({ path }) => path === folder));
  return (
    <section class="box">
      <h2>Folders</h2>
      <ul class="rows">
        {online.map((folder) => (
          <li key={folder}>{folder}</li>
        ))}
        {now.offline.map(({ path, files }) => (
          <li key={path}>
            {path} <span class="badge">Offline · {counted(files, "file")}</span>
          </li>
        ))}
      </ul>
      <p class="quiet">
        {now.offline.length > 0 && "Offline photos can still be searched and previewed. "}
        Add or refresh a folder with <code>wherein index FOLDER</code>.
      </p>
    </section>
  );
}

function Skipped({ skipped }: Pick<Status, "skipped">) {
  return (
    <section class="box" hidden={skipped.length === 0}>
      <h2>{counted(skipped.length, "file")} skipped</h2>
      <ul class="rows">
        {skipped.slice(0, MOST_SKIPPED_LISTED).map(({ path, reason }) => (
          <li key={path}>{reason.includes(path) ? reason : `${path}: ${reason}`}</li>
        ))}
      </ul>
      <p class="quiet" hidden={skipped.length <= MOST_SKIPPED_LISTED}>
        <code>wherein status</code> lists them all.
      </p>
    </section>
  );
}

export function StatusView() {
  const now = status.value;
  if (statusError.value) return <Failure error={statusError.value} retry={() => location.reload()} />;
  if (!now) return <Loading>Counting photos</Loading>;
  const figures = [
    ["Photos", formatted(now.photos)],
    ["With keywords", percent(now.with_keywords / Math.max(now.photos, 1))],
    now.without_files > 0
      ? ["Labels only", formatted(now.without_files)]
      : ["Indexed in full", formatted(now.perceived)],
    ["Library size", bytesText(now.bytes + now.thumbnail_bytes)],
  ];
  return (
    <div class="status">
      <header>
        <h1>Status</h1>
        <p class="path">{now.library}</p>
      </header>
      <dl class="figures">
        {figures.map(([name, figure]) => (
          <div key={name} class="box">
            <dt class="quiet">{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <Indexing now={now} />
      {now.missing > 0 && (
        <Note warning>
          {counted(now.missing, "file")} could not be found again. <code>wherein prune</code> forgets those that are
          gone for good.
        </Note>
      )}
      <Folders now={now} />
      <Skipped skipped={now.skipped} />
      <p class="quiet">
        wherein {about.version} ·{" "}
        <a href="/api/openapi.yaml" download>
          HTTP API
        </a>{" "}
        ·{" "}
        <a href="/licences.txt" target="_blank" rel="noopener">
          Licences
        </a>
      </p>
    </div>
  );
}
