import { Search } from "lucide";
import { useRef } from "preact/hooks";
import { address, addressOf, go, parameter } from "../state/address";
import { Combobox, suggestQueries } from "../ui/Combobox";
import { Icon } from "../ui/Icon";
import { useShortcuts } from "../ui/keys";

export const searchAddress = (text: string) => addressOf("/", { q: text });

export function SearchBox() {
  const box = useRef<HTMLElement>(null);
  useShortcuts({
    "/": () => {
      const input = box.current?.querySelector("input");
      input?.focus();
      input?.select();
    },
  });
  return (
    <search ref={box} class="search-box">
      <Icon of={Search} />
      <Combobox
        label="Search"
        placeholder="red car left of a tree, no people"
        value={address.value.pathname === "/" ? parameter("q") : ""}
        suggest={suggestQueries}
        onSubmit={(text) => go(searchAddress(text))}
      />
      <kbd>/</kbd>
    </search>
  );
}
