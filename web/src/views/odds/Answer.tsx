import { useState } from "preact/hooks";
import { tables } from "../../app/catalog";
import { student } from "../../engine/engine";
import { state } from "../../storage/kept";
import type { Chances } from "../../worker/study";
import { Back } from "../parts/Back";
import { useAnswer, useOpenedFocus } from "../parts/hooks";
import { Message } from "../parts/Message";
import { Chart } from "./Chart";
import { RowChart } from "./RowChart";

export function Answer({ question, title }: { question: string; title: string }) {
  const { value: odds, progress } = useStudy(() => student.ask("odds", state.value, question));
  return (
    <section class="page" aria-labelledby="question">
      <Back view="odds" />
      <div class="heading">
        <h2 id="question" tabIndex={-1} ref={useOpenedFocus()}>
          {title}
        </h2>
      </div>
      {progress}
      {odds && (odds.dice ? <Chart odds={odds} /> : <ResultsOrRows odds={odds} question={question} />)}
    </section>
  );
}

/** Where results are too many to list, the rows say more. */
function ResultsOrRows({ odds, question }: { odds: Chances; question: string }) {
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
  const { value, progress } = useStudy(() => student.ask("rowOdds", state.value, question));
  return (
    <>
      {progress}
      {value && <RowChart odds={value} />}
    </>
  );
}

/** An answer that follows the tables and the state, and the line that says how it is going. */
function useStudy<T>(ask: () => Promise<T>) {
  const [tries, setTries] = useState(0);
  const { value, error, stopped, busy } = useAnswer(ask, [tables.value, state.value, tries], () => student.stop());
  const progress = (
    <div class="row" aria-live="polite">
      {busy && !value && <p class="quiet">Working out the odds…</p>}
      {busy && !value && <button onClick={() => student.stop()}>Stop</button>}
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
