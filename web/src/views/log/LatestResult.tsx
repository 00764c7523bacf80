import { latest } from "../../app/play";
import { log } from "../../storage/data";
import { IconButton } from "../parts/IconButton";
import { ResultCard } from "./ResultCard";

/** Shows the last result below the tables, on screens that have no room for the log. */
export function LatestResult() {
  const entry = log.value.find(({ id }) => id === latest.value?.id);
  if (!entry) return null;
  return (
    <aside key={entry.id} class="latest felt" aria-label="Latest result">
      <ResultCard entry={entry}>
        <IconButton icon="close" label="Put away" onClick={() => (latest.value = undefined)} />
      </ResultCard>
    </aside>
  );
}
