import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { groupBy, tables } from "../../app/catalog";
import { formatNumber } from "../../app/format";
import { preference } from "../../app/settings";
import { isObject } from "../../storage/entry";
import type { ListedTable } from "../../worker/tables";
import { Icon } from "./Icon";
import { ShowMore } from "./ShowMore";
import { matches, TableSearch } from "./TableSearch";

/** With more tables of their own than this, the user starts with the groups folded. */
const MAX_UNFOLDED = 40;
const [STARTER, NAMES, LISTS] = ["Starter tables", "Names", "Other lists in your notes"];

/** Whether each group that the user has folded or unfolded is open, by its name. */
const chosenOpen = preference<Record<string, unknown>>("open-groups", {}, isObject);

function groupOf({ file, kind, parents, isUnlisted }: ListedTable): string {
  if (file === null) return kind === "names" ? NAMES : STARTER;
  return isUnlisted ? LISTS : [file, ...parents.slice(0, 1)].join(" › ");
}

const groups = computed(() => {
  const all = [...groupBy(tables.value ?? [], groupOf)].sort(([a], [b]) => Number(a === LISTS) - Number(b === LISTS));
  const own = all.filter(([name]) => ![STARTER, NAMES, LISTS].includes(name));
  const isFew = own.length === 1 || own.reduce((sum, [, members]) => sum + members.length, 0) <= MAX_UNFOLDED;
  const startsOpen = (name: string, size: number) =>
    name === STARTER || name === NAMES || (name !== LISTS && (isFew || size === 1));
  return all.map(([name, members]) => ({ name, members, startsOpen: startsOpen(name, members.length) }));
});

interface ItemProps {
  current: ListedTable | undefined;
  linkTo: (table: ListedTable) => string;
  beside?: (table: ListedTable) => ComponentChildren;
}

export function TableList({ onEnter, ...item }: ItemProps & { onEnter: (table: ListedTable) => void }) {
  const found = matches.value;
  return (
    <>
      <TableSearch onEnter={onEnter} />
      <div class="table-list">
        {!tables.value && <p class="quiet">Loading the tables…</p>}
        {tables.value && found?.length === 0 && <p class="quiet">No table matches.</p>}
        {found ? (
          <Items members={found} note={(it) => it.parents.join(" › ") || (it.file ?? groupOf(it))} {...item} />
        ) : (
          <ShowMore items={groups.value} step={100}>
            {(shown) => shown.map((group) => <Group key={group.name} {...group} {...item} />)}
          </ShowMore>
        )}
      </div>
    </>
  );
}

function Group({ name, members, startsOpen, ...item }: (typeof groups.value)[number] & ItemProps) {
  const chosen = chosenOpen.value[name];
  const isOpen = typeof chosen === "boolean" ? chosen : startsOpen;
  const note = (table: ListedTable) => (name === LISTS ? (table.file ?? "") : table.parents.slice(1).join(" › "));
  return (
    <div>
      <h3>
        <button aria-expanded={isOpen} onClick={() => (chosenOpen.value = { ...chosenOpen.value, [name]: !isOpen })}>
          <Icon name="fold" />
          <span>{name}</span>
          {!isOpen && <small>{formatNumber(members.length)}</small>}
        </button>
      </h3>
      {isOpen && <Items members={members} note={note} {...item} />}
    </div>
  );
}

interface ItemsProps extends ItemProps {
  members: ListedTable[];
  /** Says where a table is from. */
  note: (table: ListedTable) => string;
}

function Items({ members, note, current, linkTo, beside }: ItemsProps) {
  const item = (table: ListedTable) => (
    <li key={table.key} class={table === current ? "current" : undefined}>
      <div>
        <a href={linkTo(table)} aria-current={table === current}>
          {table.title}
        </a>
        {note(table) && <small>{note(table)}</small>}
      </div>
      {beside?.(table)}
    </li>
  );
  return (
    <ShowMore items={members} step={100}>
      {(shown) => <ul>{shown.map(item)}</ul>}
    </ShowMore>
  );
}
