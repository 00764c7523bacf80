import { tables } from "../../app/catalog";
import { go, link, route } from "../../app/route";
import type { ListedTable } from "../../worker/tables";
import { NotationForm } from "../parts/NotationForm";
import { TableList } from "../parts/TableList";
import { OddsPane } from "./OddsPane";

const EXAMPLES = ["2d6", "3d6", "4d6kh3", "2d20kh", "d6!"];

const routeTo = (table: ListedTable) => ({ view: "odds", item: table.target }) as const;

export function OddsView() {
  const question = route.value.item ?? "2d6";
  const table = tables.value?.find((it) => question.startsWith(it.target));
  const title = table
    ? table.label + question.slice(table.target.length).replaceAll('"', "").replace(/[:@]/g, " · ")
    : question;
  return (
    <div class="odds panes">
      <section class="sidebar" aria-labelledby="ask">
        <h2 id="ask" class="visually-hidden">
          Dice and tables
        </h2>
        <OddsForm />
        <TableList current={table} linkTo={(it) => link(routeTo(it))} onEnter={(it) => go(routeTo(it))} />
      </section>
      <OddsPane key={question} typed={question} table={table} title={title} />
    </div>
  );
}

function OddsForm() {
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
