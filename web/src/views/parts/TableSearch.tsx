import { computed, signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { search } from "../../app/search";
import type { ListedTable } from "../../worker/tables";
import { submitHandler } from "./hooks";

const query = signal("");

/** The tables that match the search, best first; undefined while the box is empty. */
export const matches = computed(() => (query.value.trim() ? search(query.value) : undefined));

/** Enter takes the best match and empties the box. In the empty box, it takes the same table again. */
export function TableSearch({ onEnter }: { onEnter: (table: ListedTable) => void }) {
  const input = useRef<HTMLInputElement>(null);
  const [last, setLast] = useState<ListedTable>();
  useEffect(() => {
    const focus = (event: KeyboardEvent) => {
      const target = event.target as Element;
      const isTyping = target === input.current ? query.value !== "" : target.matches("input, textarea, select");
      if (event.key !== "/" || isTyping) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    };
    addEventListener("keydown", focus);
    return () => removeEventListener("keydown", focus);
  }, []);
  const enter = () => {
    const table = matches.value ? matches.value[0] : last;
    if (!table) return;
    onEnter(table);
    setLast(table);
    query.value = "";
  };
  return (
    <form role="search" onSubmit={submitHandler(enter)}>
      <input
        ref={input}
        type="search"
        aria-label="Search the tables"
        aria-keyshortcuts="/"
        placeholder={last ? `Search, or Enter for ${last.title}` : "Search the tables"}
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
    </form>
  );
}
