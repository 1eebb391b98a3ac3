import { Activity, ImageUp, PencilRuler, ScanSearch, Search, Sparkles, Star, Tags } from "lucide";
import { useLayoutEffect } from "preact/hooks";
import { ExampleView } from "./layout/ExampleView";
import { SketchView } from "./layout/SketchView";
import { draggingFile, usePastedAndDroppedFiles } from "./layout/upload";
import { PhotoDialog } from "./photo/PhotoDialog";
import { SearchBox } from "./search/SearchBox";
import { SearchView } from "./search/SearchView";
import { address, numberParameter, parameter } from "./state/address";
import { saving } from "./state/corrections";
import { status } from "./state/library";
import { shortlist } from "./state/shortlist";
import { undoLast } from "./state/toast";
import { Icon } from "./ui/Icon";
import { useShortcuts, useWindowEvent } from "./ui/keys";
import { Empty, Toast } from "./ui/States";
import { formatted, percent } from "./ui/text";
import { RareView } from "./views/RareView";
import { ShortlistView } from "./views/ShortlistView";
import { progressOf, StatusView } from "./views/StatusView";
import { WordsView } from "./words/WordsView";

const shortlistBadge = () => shortlist.value.length > 0 && formatted(shortlist.value.length);
const statusBadge = () =>
  status.value?.indexing ? percent(progressOf(status.value)) : status.value?.offline.length && "!";

/** The server answers each of these paths with the page. */
const VIEWS = [
  { path: "/", name: "Search", icon: Search, View: SearchView },
  { path: "/example", name: "Example", icon: ScanSearch, View: ExampleView },
  { path: "/sketch", name: "Sketch", icon: PencilRuler, View: SketchView },
  { path: "/words", name: "Words", icon: Tags, View: WordsView },
  { path: "/rare", name: "Rare", icon: Sparkles, View: RareView },
  { path: "/shortlist", name: "Shortlist", icon: Star, View: ShortlistView, badge: shortlistBadge },
  { path: "/status", name: "Status", icon: Activity, View: StatusView, badge: statusBadge },
];

function Navigation() {
  return (
    <nav class="views" aria-label="Views">
      {VIEWS.map(({ path, name, icon, badge }) => (
        <a key={path} href={path} title={name} aria-current={path === address.value.pathname ? "page" : undefined}>
          <Icon of={icon} />
          <span class="name">{name}</span>
          {badge?.() ? <span class="count">{badge()}</span> : null}
        </a>
      ))}
    </nav>
  );
}

export function App() {
  const view = VIEWS.find(({ path }) => path === address.value.pathname);
  const open = numberParameter("open");
  const title = `${parameter("q") || parameter("word") || view?.name} · wherein`;
  useLayoutEffect(() => {
    document.title = title;
  }, [title]);
  usePastedAndDroppedFiles();
  useShortcuts({ "ctrl+z": undoLast });
  useWindowEvent("beforeunload", (event) => {
    if (saving.value > 0) event.preventDefault();
  });

  return (
    <>
      <header class="top">
        <a class="brand" href="/" aria-label="wherein">
          <img src="/icon.svg" alt="" />
          <span>wherein</span>
        </a>
        <SearchBox />
        <Navigation />
      </header>
      <main>{view && <view.View />}</main>
      {open === undefined ? <Toast /> : <PhotoDialog id={open} />}
      {draggingFile.value && (
        <div class="drop-cover">
          <Empty icon={ImageUp} title="Drop it to search by example" />
        </div>
      )}
    </>
  );
}
