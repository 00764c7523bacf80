import { latest } from "../../app/play";
import { log } from "../../storage/kept";
import { IconButton } from "../parts/IconButton";
import { Slip } from "./Slip";

/** Where there is no room for the log, the last result lies under the tables. */
export function Latest() {
  const entry = log.value.find(({ id }) => id === latest.value?.id);
  if (!entry) return null;
  return (
    <aside key={entry.id} class="latest felt" aria-label="Latest result">
      <Slip entry={entry}>
        <IconButton icon="close" label="Put away" onClick={() => (latest.value = undefined)} />
      </Slip>
    </aside>
  );
}
