import type { Signal } from "@preact/signals";
import { aimOf, byHand, changeAim } from "../../app/aims";
import { rollTable } from "../../app/play";
import { instructions, proseDice } from "../../app/settings";
import { savedPage } from "../../storage/saved-page";
import type { RowPage } from "../../worker/rows";
import type { ListedTable } from "../../worker/tables";
import { submitHandler } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";
import { Inputs } from "./Inputs";

export function RollControls({ table, page }: { table: ListedTable; page: RowPage | undefined }) {
  const { rolled = "", modifier } = aimOf(table);
  const hasChoice = table.kind === "table" && (page?.mode ?? table.mode) === "random" && page?.total !== 1;
  const hasColumns = hasChoice && page !== undefined && page.columns.length > 1;
  const isTunable = table.kind !== "record" && !savedPage;
  return (
    <form class="controls" onSubmit={submitHandler(() => rollTable(table))}>
      {page && page.inputs.length > 0 && <Inputs table={table} inputs={page.inputs} />}
      <div class="row">
        <button class="primary">
          <Icon name="d20" />
          {rolled.trim() ? `Look up ${rolled.trim()}` : verb(table, page)}
        </button>
        {hasColumns && (
          <button type="button" onClick={() => rollTable(table, { eachColumn: true })}>
            Roll each column
          </button>
        )}
        {isTunable && table.file !== null && (
          <>
            <Switch label="Roll dice in the text" setting={proseDice} on="roll" off="leave" />
            <Switch label="Do what the row says" setting={instructions} on="follow" off="print" />
          </>
        )}
      </div>
      <div class="row">
        {partsOf(table).length > 1 && !savedPage && <SubtableSelect table={table} />}
        {(hasChoice || modifier) && <Modifier table={table} />}
        {hasChoice && (
          <label class="field">
            Rolled by hand
            <input
              class="short"
              inputMode={hasColumns ? "decimal" : "numeric"}
              title={hasColumns ? "What your dice show, or a number for each column" : "What your dice show"}
              placeholder={page?.ownDice ?? ""}
              value={rolled}
              onInput={(event) => (byHand.value = { key: table.key, rolled: event.currentTarget.value })}
            />
          </label>
        )}
        {hasChoice && modifier && rolled.trim() && <p class="quiet">The modifier is added for you.</p>}
      </div>
    </form>
  );
}

function verb(table: ListedTable, page: RowPage | undefined): string {
  if (table.kind === "record") return "Make one";
  return (page?.mode ?? table.mode) === "deck" ? "Draw" : "Roll";
}

function Switch<T>({ label, setting, on, off }: { label: string; setting: Signal<T>; on: T; off: T }) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={setting.value === on}
        onChange={(event) => (setting.value = event.currentTarget.checked ? on : off)}
      />
      {label}
    </label>
  );
}

/** Leaves out a header and a footer, and what the reader of an Inspiration Pad file adds, such as `Price (pick)`. */
const partsOf = ({ subtables, file }: ListedTable) =>
  subtables.filter((name) => !name.startsWith("$") && !(/\.ipt$/i.test(file ?? "") && name.endsWith(")")));

function SubtableSelect({ table }: { table: ListedTable }) {
  const choose = (at: number) => changeAim(table, { subtable: partsOf(table)[at - 1], modifier: "" });
  return (
    <label class="field">
      Part
      <select onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        <option>The whole table</option>
        {partsOf(table).map((name) => (
          <option selected={name === aimOf(table).subtable}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function Modifier({ table }: { table: ListedTable }) {
  const { modifier = "" } = aimOf(table);
  return (
    <div class="field">
      <label for="modifier">Modifier</label>
      <div class="stepper">
        <IconButton icon="minus" label="One less" onClick={() => changeAim(table, { modifier: plus(modifier, -1) })} />
        <input
          id="modifier"
          title="A whole number or dice, such as +2, -1 or 1d4"
          placeholder="0"
          autoCapitalize="off"
          value={modifier}
          onInput={(event) => changeAim(table, { modifier: event.currentTarget.value })}
        />
        <IconButton icon="plus" label="One more" onClick={() => changeAim(table, { modifier: plus(modifier, 1) })} />
      </div>
    </div>
  );
}

/** Changes the number at the end of a modifier, and keeps any dice before it. */
function plus(modifier: string, step: number): string {
  const [, dice = "", number = "0"] =
    /^(.*?)((?:^|[+-])\d+)?$/.exec(modifier.replace(/\s/g, "").replace("−", "-")) ?? [];
  const total = Number(number) + step;
  return dice + (total === 0 ? "" : total < 0 ? `${total}` : `+${total}`);
}
