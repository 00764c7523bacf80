import { tables } from "../../app/catalog";
import { rollTable } from "../../app/play";
import { link, route } from "../../app/route";
import { playWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import type { ListedTable } from "../../worker/tables";
import { AddButtons } from "../files/AddButtons";
import { DiceTray } from "../log/DiceTray";
import { Log } from "../log/Log";
import { useAsync } from "../parts/hooks";
import { IconButton } from "../parts/IconButton";
import { TableList } from "../parts/TableList";
import { TablePane } from "./TablePane";

export function PlayView() {
  const open = tables.value?.find(({ key }) => key === route.value.item) ?? tables.value?.[0];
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
          beside={(table) => (
            <>
              {(table.mode === "deck" || table.mode === "shuffled") && <CardsLeft table={table} />}
              <IconButton icon="d20" label={`Roll ${table.title}`} onClick={() => rollTable(table)} />
            </>
          )}
        />
        <AddButtons />
      </section>
      {open ? <TablePane key={open.key} table={open} /> : <div class="page" />}
      <section class="tray felt" aria-label="Dice and log">
        <DiceTray />
        <Log />
      </section>
    </div>
  );
}

function CardsLeft({ table }: { table: ListedTable }) {
  const { value: cards } = useAsync(() => playWorker.ask("cardsLeft", state.value, table.target), [table, state.value]);
  return cards ? <span class="tag">{cards.left} left</span> : null;
}
