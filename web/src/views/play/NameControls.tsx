import { useState } from "preact/hooks";
import { roll } from "../../app/play";
import type { ListedTable } from "../../worker/tables";
import { submitHandler } from "../parts/hooks";
import { Icon } from "../parts/Icon";

export function NameControls({ table }: { table: ListedTable }) {
  const [gender, setGender] = useState("");
  const name = (style: string) => {
    const title = [table.title, gender, style && "invented"].filter(Boolean).join(" · ");
    roll(title, { how: "name", target: `${table.key}:${gender}:${style}` });
  };
  return (
    <form class="controls" onSubmit={submitHandler(() => name(""))}>
      <div class="row">
        <button class="primary">
          <Icon name="d20" />
          Roll
        </button>
        <button type="button" onClick={() => name("invent")}>
          Invent a name
        </button>
        <select aria-label="Gender" value={gender} onChange={(event) => setGender(event.currentTarget.value)}>
          <option value="">Any gender</option>
          <option value="female">Female</option>
          <option value="male">Male</option>
        </select>
      </div>
    </form>
  );
}
