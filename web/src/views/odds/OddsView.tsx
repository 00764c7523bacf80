import { useState } from "preact/hooks";
import { tables } from "../../app/catalog";
import { go, link, route } from "../../app/route";
import { student } from "../../engine/engine";
import { target } from "../../engine/target";
import { state } from "../../storage/kept";
import type { Listed } from "../../worker/look";
import { Back } from "../parts/Back";
import { submitting, useAnswer, useOpenedFocus } from "../parts/hooks";
import { TableList } from "../parts/TableList";
import { Message } from "../parts/Message";
import { Chart } from "./Chart";

const EXAMPLES = ["2d6", "3d6", "4d6kh3", "2d20kh", "d6!"];

const routeTo = (table: Listed) => ({ view: "odds", item: target(table) }) as const;

export function OddsView() {
  const question = route.value.item ?? "2d6";
  const table = tables.value?.find((it) => question.startsWith(target(it)));
  const title = table
    ? table.title + question.slice(target(table).length).replaceAll('"', "").replace(/[:@]/g, " · ")
    : question;
  return (
    <div class="odds panes">
      <section class="shelf" aria-labelledby="ask">
        <h2 id="ask" class="unseen">
          Dice and tables
        </h2>
        <Ask />
        <TableList current={table} linkTo={(it) => link(routeTo(it))} onEnter={(it) => go(routeTo(it))} />
      </section>
      <Answer key={question} question={question} title={title} />
    </div>
  );
}

function Ask() {
  const [typed, setTyped] = useState("");
  return (
    <form class="ask" onSubmit={submitting(() => go({ view: "odds", item: typed.trim() }))}>
      <input
        aria-label="Dice or text"
        placeholder="Dice or text"
        required
        autoCapitalize="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button class="primary">Show odds</button>
      <p>
        {EXAMPLES.map((item) => (
          <a class="tag" href={link({ view: "odds", item })}>
            {item}
          </a>
        ))}
      </p>
    </form>
  );
}

function Answer({ question, title }: { question: string; title: string }) {
  const [tries, setTries] = useState(0);
  const ask = () => student.ask("odds", state.value, question);
  const { value, error, stopped, busy } = useAnswer(ask, [tables.value, state.value, tries], () => student.stop());
  return (
    <section class="page" aria-labelledby="question">
      <Back view="odds" />
      <div class="heading">
        <h2 id="question" tabIndex={-1} ref={useOpenedFocus()}>
          {title}
        </h2>
      </div>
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
      {value && <Chart odds={value} />}
    </section>
  );
}
