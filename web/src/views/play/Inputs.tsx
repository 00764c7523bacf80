import type { Input } from "tablecast/core";
import { aimOf, changeAim } from "../../app/aims";
import { fold } from "../../app/search";
import { playWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import type { ListedTable } from "../../worker/tables";
import { useAsync } from "../parts/hooks";

/** A field for each input that a table asks for. One that is left alone takes the stored value, or else its default. */
export function Inputs({ table, inputs }: { table: ListedTable; inputs: Input[] }) {
  const { value: kept } = useAsync(() => playWorker.ask("kept", state.value), [state.value]);
  const given = aimOf(table).inputs ?? {};
  const field = ({ name, options, default: written }: Input) => {
    const stored = kept?.values.find((value) => fold(value.name) === fold(name))?.text;
    const usual = stored ?? (written.includes("{") ? "" : written);
    const set = ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      changeAim(table, { inputs: { ...given, [name]: value } });
    return (
      <label key={name} class="field input">
        <span>{name.replaceAll("_", " ")}</span>
        {options.length > 0 ? (
          <select value={options.find((it) => it === given[name] && it !== usual) ?? ""} onChange={set}>
            {!options.includes(usual) && <option value="">{usual}</option>}
            {options.map((option) => (
              <option value={option === usual ? "" : option}>{option}</option>
            ))}
          </select>
        ) : (
          <input
            class={/^-?[\d.]+$/.test(usual) ? "short" : undefined}
            placeholder={usual}
            value={given[name] ?? ""}
            onInput={set}
          />
        )}
      </label>
    );
  };
  return <div class="row inputs">{inputs.map(field)}</div>;
}
