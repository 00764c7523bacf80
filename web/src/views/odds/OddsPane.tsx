import { useEffect, useState } from "preact/hooks";
import { aimOf, describeAim } from "../../app/aims";
import { tables } from "../../app/catalog";
import { rollSettings } from "../../app/settings";
import { oddsWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import type { Question } from "../../worker/odds";
import type { ListedTable } from "../../worker/tables";
import { BackLink } from "../parts/BackLink";
import { useAsync, useFocusOnOpen } from "../parts/hooks";
import { Message } from "../parts/Message";
import { Chart } from "./Chart";
import { RowChart } from "./RowChart";

/** How long whole results may take before each row's odds are shown in their place. */
const PATIENCE_MS = 700;

export function OddsPane({ typed, table, title }: { typed: string; table: ListedTable | undefined; title: string }) {
  const aim = table && { key: table.key, inputs: aimOf(table).inputs };
  return (
    <section class="page" aria-labelledby="question">
      <BackLink view="odds" />
      <div class="heading">
        <h2 id="question" tabIndex={-1} ref={useFocusOnOpen()}>
          {[title, ...(aim ? describeAim(aim) : [])].join(" · ")}
        </h2>
      </div>
      <Answers question={{ typed, aim, follow: rollSettings.value.follow }} />
    </section>
  );
}

/** Shows the odds of whole results or, if those are slow or list under half of what can come up, of each row. */
function Answers({ question }: { question: Question }) {
  // The worker answers in order. Rows are asked for first, because they are quick where whole results are slow.
  const rows = useOdds(() => oddsWorker.ask("rowOdds", state.value, question));
  const whole = useOdds(() => oddsWorker.ask("odds", state.value, question));
  const [chosen, choose] = useState<"rows" | "whole">();
  const hasRows = (rows.value?.groups.length ?? 0) > 0;
  useEffect(() => {
    if (!hasRows || !whole.isBusy) return;
    const timer = setTimeout(() => choose((last) => last ?? "rows"), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [hasRows, whole.isBusy]);
  const byRow = chosen ? chosen === "rows" : hasRows && (whole.value?.rest ?? 0) > 0.5;
  return (
    <>
      {hasRows && (
        <div class="row">
          <button aria-pressed={!byRow} onClick={() => choose("whole")}>
            Whole results
          </button>
          <button aria-pressed={byRow} onClick={() => choose("rows")}>
            Each row
          </button>
        </div>
      )}
      {(byRow ? rows : whole).progress}
      {byRow ? rows.value && <RowChart odds={rows.value} /> : whole.value && <Chart odds={whole.value} />}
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
  return { value, progress, isBusy: busy && !value };
}
