import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { byFile, tables } from "../../app/catalog";
import type { ListedTable } from "../../worker/tables";
import { submitHandler } from "./hooks";
import { ShowMore } from "./ShowMore";

const query = signal("");

/** Searching ignores case, accents, `_` and `-`. */
const fold = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/[_-]/g, " ").toLowerCase();

const index = computed(() =>
  (tables.value ?? []).map((table) => ({
    table,
    name: fold(`${table.title} ${table.key}`),
    about: fold([groupOf(table), table.description, ...table.tags, ...table.subtables].join(" ")),
  })),
);

/** The tables that match the search. Those that match by title or key come first. */
const matches = computed(() => {
  const words = fold(query.value).split(/\s+/);
  const named = (name: string) => words.every((word) => name.includes(word));
  const found = index.value.filter(({ name, about }) => named(`${name} ${about}`));
  return [...found.filter(({ name }) => named(name)), ...found.filter(({ name }) => !named(name))].map(
    (it) => it.table,
  );
});

const groupOf = ({ file, kind }: ListedTable) => file ?? (kind === "names" ? "Names" : "Starter tables");

interface Props {
  current: ListedTable | undefined;
  linkTo: (table: ListedTable) => string;
  /** What Enter in the search box does with the first match. */
  onEnter: (table: ListedTable) => void;
  beside?: (table: ListedTable) => ComponentChildren;
}

export function TableList({ onEnter, ...item }: Props) {
  const [first] = matches.value;
  return (
    <>
      <Search onEnter={() => first && onEnter(first)} />
      <div class="table-list">
        {!first && <p class="quiet">{tables.value ? "No table matches." : "Loading the tables…"}</p>}
        <ShowMore key={query.value} items={matches.value} step={150}>
          {(shown) =>
            [...byFile(shown.map((table) => ({ table, file: groupOf(table) })))].map(([group, members]) => (
              <div key={group}>
                <h3>{group}</h3>
                <ul>
                  {members.map(({ table }) => (
                    <Item key={table.key} table={table} {...item} />
                  ))}
                </ul>
              </div>
            ))
          }
        </ShowMore>
      </div>
    </>
  );
}

function Item({ table, current, linkTo, beside }: Omit<Props, "onEnter"> & { table: ListedTable }) {
  return (
    <li>
      <a href={linkTo(table)} aria-current={table === current}>
        {table.title}
      </a>
      {beside?.(table)}
    </li>
  );
}

function Search({ onEnter }: { onEnter: () => void }) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focus = (event: KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).matches("input, textarea, select")) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    };
    addEventListener("keydown", focus);
    return () => removeEventListener("keydown", focus);
  }, []);
  return (
    <form role="search" onSubmit={submitHandler(onEnter)}>
      <input
        ref={input}
        type="search"
        aria-label="Search the tables"
        aria-keyshortcuts="/"
        placeholder="Search the tables"
        value={query.value}
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
    </form>
  );
}
