import { useState } from "preact/hooks";
import { latest } from "../../app/play";
import { log } from "../../storage/data";
import { IconButton } from "../parts/IconButton";
import { ResultCard } from "./ResultCard";

/** A result with more characters than this may not fit below the tables. */
const LONG = 120;

/** Shows the last result below the tables, on screens that have no room for the log. */
export function LatestResult() {
  const [isLarge, setLarge] = useState(false);
  const entry = log.value.find(({ id }) => id === latest.value?.id);
  if (!entry) return null;
  return (
    <aside key={entry.id} class={isLarge ? "latest felt large" : "latest felt"} aria-label="Latest result">
      <ResultCard entry={entry}>
        {(entry.text.length > LONG || isLarge) && (
          <IconButton icon="expand" label="Fill the screen" isPressed={isLarge} onClick={() => setLarge(!isLarge)} />
        )}
        <IconButton icon="close" label="Put away" onClick={() => (latest.value = undefined)} />
      </ResultCard>
    </aside>
  );
}
