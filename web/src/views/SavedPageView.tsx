import { tablesByKey } from "../app/catalog";
import { Tray } from "./log/Tray";
import { TablePane } from "./play/TablePane";

/** All that a saved page shows: its generator, and the results. */
export function SavedPageView({ tableKey }: { tableKey: string }) {
  const table = tablesByKey.value.get(tableKey);
  return (
    <div class="saved-page">
      {table ? <TablePane table={table} /> : <div class="page" />}
      <Tray />
    </div>
  );
}
