import { useState } from "preact/hooks";
import { formatSigned } from "../../app/format";
import { rollTable } from "../../app/play";
import { instructions, proseDice } from "../../app/settings";
import type { Aim } from "../../worker/notation";
import type { ListedTable, RowPage } from "../../worker/tables";
import { submitHandler } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";

interface Props {
  table: ListedTable;
  page: RowPage | undefined;
  aim: Aim;
  onAim: (aim: Aim) => void;
}

export function RollControls({ table, page, aim, onAim }: Props) {
  const [byHand, setByHand] = useState("");
  const hasRoll = table.kind === "table" && (page?.mode ?? table.mode) === "random";
  const roll = (eachColumn: boolean) => {
    rollTable(table, { ...aim, rolled: (!eachColumn && byHand.trim()) || undefined }, eachColumn);
    setByHand("");
  };
  return (
    <form class="controls" onSubmit={submitHandler(() => roll(false))}>
      <div class="row">
        <button class="primary">
          <Icon name="d20" />
          {byHand.trim() ? `Look up ${byHand}` : verb(table, page)}
        </button>
        {hasRoll && page && page.columns.length > 1 && (
          <button type="button" onClick={() => roll(true)}>
            Roll each column
          </button>
        )}
        {table.kind !== "record" && (
          <label class="check">
            <input
              type="checkbox"
              checked={proseDice.value === "roll"}
              onChange={(event) => (proseDice.value = event.currentTarget.checked ? "roll" : "leave")}
            />
            Roll dice in the text
          </label>
        )}
        {table.kind !== "record" && table.file !== null && (
          <label class="check">
            <input
              type="checkbox"
              checked={instructions.value === "follow"}
              onChange={(event) => (instructions.value = event.currentTarget.checked ? "follow" : "print")}
            />
            Do what the row says
          </label>
        )}
      </div>
      <div class="row">
        {table.subtables.length > 1 && <SubtableSelect table={table} aim={aim} onAim={onAim} />}
        {hasRoll && <Modifier value={aim.modifier ?? 0} onChange={(modifier) => onAim({ ...aim, modifier })} />}
        {hasRoll && (
          <label class="field">
            Rolled by hand
            <input
              class="short"
              inputMode="numeric"
              pattern=" *-?\d+ *"
              title="A whole number"
              placeholder={page?.dice ?? ""}
              value={byHand}
              onInput={(event) => setByHand(event.currentTarget.value)}
            />
          </label>
        )}
      </div>
    </form>
  );
}

function verb(table: ListedTable, page: RowPage | undefined): string {
  if (table.kind === "record") return "Make one";
  return (page?.mode ?? table.mode) === "deck" ? "Draw" : "Roll";
}

function SubtableSelect({ table, aim, onAim }: Omit<Props, "page">) {
  return (
    <label class="field">
      Part
      <select
        onChange={(event) => onAim({ key: aim.key, subtable: table.subtables[event.currentTarget.selectedIndex - 1] })}
      >
        <option>The whole table</option>
        {table.subtables.map((name) => (
          <option selected={name === aim.subtable}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function Modifier({ value, onChange }: { value: number; onChange: (value: number) => void }) {
  // The text is kept apart from the value, because partial input such as a lone minus is not a number yet.
  const [typed, setTyped] = useState<string>();
  const type = (text: string) => {
    setTyped(text);
    onChange(/^ *[+-]?\d{1,9} *$/.test(text) ? Number(text) : 0);
  };
  return (
    <div class="field">
      <label for="modifier">Modifier</label>
      <div class="stepper">
        <IconButton icon="minus" label="One less" onClick={() => onChange(value - 1)} />
        <input
          id="modifier"
          pattern=" *[+\-]?\d{1,9} *"
          title="A whole number, such as +2 or -1"
          placeholder="0"
          value={typed ?? (value === 0 ? "" : formatSigned(value))}
          onInput={(event) => type(event.currentTarget.value)}
          onBlur={() => setTyped(undefined)}
        />
        <IconButton icon="plus" label="One more" onClick={() => onChange(value + 1)} />
      </div>
    </div>
  );
}
