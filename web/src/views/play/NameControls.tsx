import { aimOf, changeAim } from "../../app/aims";
import { rollTable } from "../../app/play";
import type { ListedTable } from "../../worker/tables";
import { submitHandler } from "../parts/hooks";
import { Icon } from "../parts/Icon";

export function NameControls({ table }: { table: ListedTable }) {
  return (
    <form class="controls" onSubmit={submitHandler(() => rollTable(table))}>
      <div class="row">
        <button class="primary">
          <Icon name="d20" />
          Roll
        </button>
        <button type="button" onClick={() => rollTable(table, { invent: true })}>
          Invent a name
        </button>
        <select
          aria-label="Gender"
          value={aimOf(table).gender ?? ""}
          onChange={(event) => changeAim(table, { gender: event.currentTarget.value })}
        >
          <option value="">Any gender</option>
          <option value="female">Female</option>
          <option value="male">Male</option>
        </select>
      </div>
    </form>
  );
}
