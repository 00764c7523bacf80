import { aimOf } from "../../app/aims";
import { saveAsPage } from "../../app/exporting";
import { rollSettings } from "../../app/settings";
import { playWorker } from "../../engine/engine";
import { state } from "../../storage/data";
import type { ListedTable } from "../../worker/tables";
import { Dialog } from "../parts/Dialog";
import { useAsync } from "../parts/hooks";
import { Message } from "../parts/Message";
import { ShowMore } from "../parts/ShowMore";

export function SavePageDialog({ table }: { table: ListedTable }) {
  const ask = () => playWorker.ask("bundle", state.value, aimOf(table), rollSettings.value.follow);
  const { value: bundle, error } = useAsync(ask, [table]);
  return (
    <Dialog
      title={`Save ${table.label} as a page`}
      submit={bundle && { label: "Save the page", run: () => saveAsPage(table, bundle) }}
    >
      <p class="blurb">
        One file that opens straight on this generator, in any browser, offline. It starts afresh, without your log and
        state of play.
      </p>
      {[...(error ? [error] : []), ...(bundle?.warnings.slice(0, 3) ?? [])].map((text) => (
        <p class="fault">
          <Message text={text} />
        </p>
      ))}
      {bundle && bundle.files.length > 0 && (
        <>
          <p>It holds these files whole, and whoever has the page can read them:</p>
          <ShowMore items={bundle.files} step={10}>
            {(shown) => (
              <ul class="lines" aria-label="Files in the page">
                {shown.map((name) => (
                  <li>{name}</li>
                ))}
              </ul>
            )}
          </ShowMore>
        </>
      )}
    </Dialog>
  );
}
