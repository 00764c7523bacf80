import { groupBy } from "../../app/catalog";
import { playWorker } from "../../engine/engine";
import { Fold } from "../parts/Fold";
import { useAsync } from "../parts/hooks";

/** How tables are laid out in Markdown. The help on what goes in their rows comes from the engine. */
const LAYOUTS = [
  { example: "## Sky\n\n| d6 | Sky |\n|---|---|\n| 1-4 | rain |\n| 5-6 | sun |", meaning: "A table with dice." },
  { example: "## Birds\n\n- gull\n- tern", meaning: "A list, with each item as likely as the others." },
  {
    example: "## Omens ($deck)\n\n- a comet\n- a white crow",
    meaning: "A deck: no item comes twice until all are out.",
  },
  { example: "## Day ($template)\n\nA day of {table:sky}.", meaning: "A text with blanks to fill in." },
  {
    example: "## Guard ($record)\n\n- Name: {name:random}\n- Age: {roll:3d6+14}",
    meaning: "A record, which is kept, and whose fields can be rolled again.",
  },
].map((entry) => ({ ...entry, group: "Laying out a table" }));

export function Help() {
  const { value: entries = [] } = useAsync(() => playWorker.ask("syntaxHelp"), []);
  return (
    <section class="help" aria-labelledby="help">
      <h2 id="help">Help</h2>
      <p class="quiet">
        Type <code>{"{"}</code> for a list of what can go in a row.
      </p>
      {[...groupBy([...LAYOUTS, ...entries], ({ group }) => group)].map(([group, lines]) => (
        <Fold key={group} title={group}>
          {() => (
            <dl>
              {lines.map(({ example, meaning }) => (
                <>
                  <dt>
                    <code>{example}</code>
                  </dt>
                  <dd>{meaning}</dd>
                </>
              ))}
            </dl>
          )}
        </Fold>
      ))}
    </section>
  );
}
