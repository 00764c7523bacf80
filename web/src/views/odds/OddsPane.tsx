import { useState } from "preact/hooks";
import { tables } from "../../app/catalog";
import { instructions } from "../../app/settings";
import { oddsWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import type { DisplayOdds } from "../../worker/odds";
import { BackLink } from "../parts/BackLink";
import { useAsync, useFocusOnOpen } from "../parts/hooks";
import { Message } from "../parts/Message";
import { Chart } from "./Chart";
import { RowChart } from "./RowChart";

export function OddsPane({ question, title }: { question: string; title: string }) {
  const { value: odds, progress } = useOdds(() =>
    oddsWorker.ask("odds", state.value, question, instructions.value === "follow"),
  );
  return (
    <section class="page" aria-labelledby="question">
      <BackLink view="odds" />
      <div class="heading">
        <h2 id="question" tabIndex={-1} ref={useFocusOnOpen()}>
          {title}
        </h2>
      </div>
      {progress}
      {odds && (odds.dice ? <Chart odds={odds} /> : <ResultsOrRows odds={odds} question={question} />)}
    </section>
  );
}

/** Shows the odds of whole results or of each row. It starts with rows if the listed results cover under half. */
function ResultsOrRows({ odds, question }: { odds: DisplayOdds; question: string }) {
  const [byRow, setByRow] = useState(odds.rest > 0.5);
  return (
    <>
      <div class="row">
        <button aria-pressed={!byRow} onClick={() => setByRow(false)}>
          Whole results
        </button>
        <button aria-pressed={byRow} onClick={() => setByRow(true)}>
          Each row
        </button>
      </div>
      {byRow ? <EachRow question={question} /> : <Chart odds={odds} />}
    </>
  );
}

function EachRow({ question }: { question: string }) {
  const { value, progress } = useOdds(() =>
    oddsWorker.ask("rowOdds", state.value, question, instructions.value === "follow"),
  );
  return (
    <>
      {progress}
      {value && <RowChart odds={value} />}
    </>
  );
}

/** Works out odds again whenever the tables or the state change. Returns them with a progress line to render. */
function useOdds<T>(ask: () => Promise<T>) {
  const [tries, setTries] = useState(0);
  const { value, error, stopped, busy } = useAsync(ask, [tables.value, state.value, tries], () => oddsWorker.stop());
  const progress = (
    <div class="row" aria-live="polite">
      {busy && !value && <p class="quiet">Working out the odds…</p>}
      {busy && !value && <button onClick={() => oddsWorker.stop()}>Stop</button>}
      {!busy && error && (
        <p class={stopped ? "quiet" : "fault"}>
          <Message text={stopped ? "Stopped." : error} />
        </p>
      )}
      {!busy && stopped && <button onClick={() => setTries(tries + 1)}>Start again</button>}
    </div>
  );
  return { value, progress };
}
