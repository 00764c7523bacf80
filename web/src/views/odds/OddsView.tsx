import { tables } from "../../app/catalog";
import { go, link, route } from "../../app/route";
import { target } from "../../engine/target";
import type { Listed } from "../../worker/look";
import { NotationForm } from "../parts/NotationForm";
import { TableList } from "../parts/TableList";
import { Answer } from "./Answer";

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
  return (
    <NotationForm
      class="ask"
      label="Dice or text"
      placeholder="Dice or text"
      onSubmit={(item) => go({ view: "odds", item })}
    >
      <button class="primary">Show odds</button>
      <p>
        {EXAMPLES.map((item) => (
          <a class="tag" href={link({ view: "odds", item })}>
            {item}
          </a>
        ))}
      </p>
    </NotationForm>
  );
}
