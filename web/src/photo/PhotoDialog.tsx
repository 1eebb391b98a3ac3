import { ChevronLeft, ChevronRight, Eye, EyeOff, X } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { api } from "../api/client";
import { closePhoto, openPhoto } from "../state/address";
import { saving } from "../state/corrections";
import { edits } from "../state/library";
import { useLoad } from "../state/load";
import { toggleShortlisted } from "../state/shortlist";
import { Icon, IconButton } from "../ui/Icon";
import { useShortcuts } from "../ui/keys";
import { Failure, Loading, Toast } from "../ui/States";
import { formatted } from "../ui/text";
import { browsing } from "./browsing";
import { Inspector } from "./Inspector";

export function PhotoDialog({ id }: { id: number }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [outlined, setOutlined] = useState(true);
  const photo = useLoad(`${id} ${edits.value}`, () => api.photo(id, true));
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.focus();
    // Closing gives the focus back to the tile that opened it.
    return () => element?.close();
  }, []);

  const place = browsing.value.indexOf(id);
  const stepTo = (step: number) => {
    const other = place >= 0 ? browsing.value[place + step] : undefined;
    return other === undefined ? undefined : () => openPhoto(other);
  };
  const [previous, next] = [stepTo(-1), stepTo(1)];
  const toggleOutlines = () => setOutlined(!outlined);
  useShortcuts({
    ArrowLeft: previous,
    ArrowRight: next,
    Escape: closePhoto,
    o: toggleOutlines,
    s: () => photo.value && toggleShortlisted(photo.value),
  });

  return (
    <dialog ref={dialog} class="photo" aria-label="Photo" tabIndex={-1} onClose={closePhoto}>
      <div class="photo-bar">
        <IconButton of={X} label="Close" onClick={closePhoto} />
        <IconButton of={ChevronLeft} label="Previous photo" disabled={!previous} onClick={() => previous?.()} />
        <IconButton of={ChevronRight} label="Next photo" disabled={!next} onClick={() => next?.()} />
        <span class="quiet">
          {saving.value > 0 ? "Saving" : place >= 0 && `${formatted(place + 1)} of ${formatted(browsing.value.length)}`}
        </span>
        <button type="button" class="button small" onClick={toggleOutlines}>
          <Icon of={outlined ? EyeOff : Eye} />
          {outlined ? "Hide outlines" : "Show outlines"}
          <kbd>O</kbd>
        </button>
      </div>
      {photo.value ? (
        <Inspector
          key={photo.value.id}
          photo={photo.value}
          outlined={outlined}
          busy={saving.value > 0 || photo.loading}
        />
      ) : (
        <div class="viewer alone">
          {photo.error ? <Failure error={photo.error} retry={photo.retry} /> : <Loading>Opening the photo</Loading>}
        </div>
      )}
      <Toast />
    </dialog>
  );
}
