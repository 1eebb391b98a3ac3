import { Copy, Download, ScanSearch, Star } from "lucide";
import type { Photo } from "../api/types";
import { exampleAddress } from "../layout/ExampleView";
import { shortlisted, toggleShortlisted } from "../state/shortlist";
import { Icon } from "../ui/Icon";
import { Note } from "../ui/States";
import { fileName, sizeText } from "../ui/text";
import { copyPath, downloadOriginal } from "./actions";

/** What a picture editor asks of a photo: what it is, whose it is, and the file. */
export function Facts({ photo }: { photo: Photo }) {
  const rating = photo.rating && photo.rating > 0 ? "★".repeat(Math.min(photo.rating, 5)) : "";
  const facts = [photo.size_known && sizeText(photo), photo.taken.slice(0, 10), rating, photo.credit];
  return (
    <header class="photo-facts">
      <h1>{fileName(photo.path)}</h1>
      {photo.caption && <p>{photo.caption}</p>}
      <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
      {photo.paths.map((path) => (
        <p key={path} class="path">
          {path}
        </p>
      ))}
      <div class="buttons">
        <button
          type="button"
          class="button"
          aria-pressed={shortlisted.value.has(photo.id)}
          onClick={() => toggleShortlisted(photo)}
        >
          <Icon of={Star} />
          Shortlist
        </button>
        <a class="button" href={exampleAddress(photo.id)}>
          <Icon of={ScanSearch} />
          Find similar
        </a>
        <button type="button" class="button" onClick={() => copyPath(photo.path)}>
          <Icon of={Copy} />
          Copy path
        </button>
        <button
          type="button"
          class="button"
          disabled={!photo.has_file || photo.offline}
          onClick={() => downloadOriginal(photo.id)}
        >
          <Icon of={Download} />
          Download original
        </button>
      </div>
      {photo.offline && <Note warning>This is a stored preview. Connect the photo’s drive for the original.</Note>}
      {!photo.has_file && <Note>Only this photo’s labels were imported. Index its folder to see it.</Note>}
      {photo.has_file && !photo.perceived && <Note>Its objects appear once indexing reaches it.</Note>}
    </header>
  );
}
