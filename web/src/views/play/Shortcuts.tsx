import { aimOf, describeAim } from "../../app/aims";
import { rollTable } from "../../app/play";
import { link, route } from "../../app/route";
import { pinnedTables, shortcuts } from "../../app/shortcuts";
import type { ListedTable } from "../../worker/tables";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";

/** The pinned and the recent tables. The strip is always there, so that nothing moves when a table joins it. */
export function Shortcuts() {
  return (
    <section class="shortcuts" aria-label="Pinned and recent tables">
      {shortcuts.value.length === 0 && <p class="quiet">Tables that you roll or pin appear here.</p>}
      <ul>
        {shortcuts.value.map((table) => (
          <Shortcut key={table.key} table={table} />
        ))}
      </ul>
    </section>
  );
}

function Shortcut({ table }: { table: ListedTable }) {
  const isPinned = pinnedTables.value.includes(table);
  const name = `${table.label}, ${isPinned ? "pinned" : "recent"}`;
  const choices = describeAim(aimOf(table)).join(" · ");
  return (
    <li class={table.key === route.value.item ? "current" : undefined}>
      {isPinned && <Icon name="pin" />}
      <a href={link({ view: "play", item: table.key })} aria-label={name} title={table.label}>
        <span>{table.title}</span>
        <small>{choices || table.parents.at(-1)}</small>
      </a>
      <IconButton icon="d20" label={`Roll ${name}`} onClick={() => rollTable(table)} />
    </li>
  );
}
