import { useEffect, useState } from "preact/hooks";
import { latest } from "../../app/play";
import { DiceTray } from "./DiceTray";
import { Kept } from "./Kept";
import { Log, LogButtons } from "./Log";

/** The dice, above either the log or what the state of play keeps. */
export function Tray() {
  const [showsKept, setShowsKept] = useState(false);
  useEffect(() => setShowsKept(false), [latest.value]);
  return (
    <section class="tray felt" aria-label="Dice and log">
      <DiceTray />
      <div class="log-heading">
        <h2>
          <button aria-pressed={!showsKept} onClick={() => setShowsKept(false)}>
            Log
          </button>
          <button aria-pressed={showsKept} onClick={() => setShowsKept(true)}>
            Kept
          </button>
        </h2>
        {!showsKept && <LogButtons />}
      </div>
      {showsKept ? <Kept /> : <Log />}
    </section>
  );
}
