import { exportDamaged, exportEverything } from "../app/exporting";
import { store } from "../storage/data";
import type { StorageProblem } from "../storage/store";

const PROBLEM_MESSAGES: Record<StorageProblem, string> = {
  unavailable: "This browser’s storage is unavailable. You can go on playing, but export before you close this tab.",
  newer:
    "A later release of this page has stored its data here, and it is left as it is. What you do in this tab is not saved: export before you close it.",
  full: "This browser’s storage is full, so some changes are not saved. Remove files or clear the log to make room, or export before you close this tab.",
  conflict:
    "Another tab has changed what this one could not save, and its work is left as it is. Export to keep this tab’s, then reload.",
};

export function StorageAlerts() {
  const problem = store.problem.value;
  const causes = new Set([...store.damaged.value.values()].map(({ cause }) => cause));
  return (
    <div class="alerts" role="alert">
      {problem && (
        <div class="alert">
          <p>{PROBLEM_MESSAGES[problem]}</p>
          <button onClick={exportEverything}>Export now</button>
          {problem === "full" && <button onClick={() => void store.saveAgain()}>Try saving again</button>}
        </div>
      )}
      {causes.size > 0 && (
        <div class="alert">
          <p>
            Some stored data cannot be read: {[...causes].slice(0, 3).join("; ")}. It is left as it is, and what takes
            its place is not saved until you discard it.
          </p>
          <button onClick={exportDamaged}>Download it</button>
          <button onClick={() => void store.discardDamaged()}>Discard it</button>
        </div>
      )}
    </div>
  );
}
