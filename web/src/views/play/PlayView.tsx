import { aimOf, describeAim } from "../../app/aims";
import { tables, tablesByKey } from "../../app/catalog";
import { rollTable } from "../../app/play";
import { link, route } from "../../app/route";
import { playWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import type { ListedTable } from "../../worker/tables";
import { AddButtons } from "../files/AddButtons";
import { Tray } from "../log/Tray";
import { useAsync } from "../parts/hooks";
import { IconButton } from "../parts/IconButton";
import { TableList } from "../parts/TableList";
import { TablePane } from "./TablePane";

export function PlayView() {
  const open = tablesByKey.value.get(route.value.item ?? "") ?? tables.value?.find((table) => !table.isUnlisted);
  return (
    <div class="play panes">
      <section class="sidebar" aria-labelledby="tables">
        <h2 id="tables" class="visually-hidden">
          Tables
        </h2>
        <TableList
          current={open}
          linkTo={({ key }) => link({ view: "play", item: key })}
          onEnter={rollTable}
          beside={(table) => <RollButton table={table} />}
        />
        <AddButtons />
      </section>
      {open ? <TablePane key={open.key} table={open} /> : <div class="page" />}
      <Tray />
    </div>
  );
}

/** The die beside a table, with the choices that it will roll with. */
function RollButton({ table }: { table: ListedTable }) {
  const choices = describeAim(aimOf(table)).join(" · ");
  return (
    <>
      {choices && (
        <span class="tag choices" title={choices}>
          {choices}
        </span>
      )}
      {(table.mode === "deck" || table.mode === "shuffled") && <CardsLeft table={table} />}
      <IconButton icon="d20" label={`Roll ${table.label}`} onClick={() => rollTable(table)} />
    </>
  );
}

function CardsLeft({ table }: { table: ListedTable }) {
  const { value: cards } = useAsync(
    () => playWorker.ask("cardsLeft", state.value, { key: table.key }),
    [table, state.value],
  );
  return cards ? <span class="tag">{cards.left} left</span> : null;
}
