import { copyBuiltIn } from "../../app/files";
import { link } from "../../app/route";
import { pinnedTables, togglePin } from "../../app/shortcuts";
import { savedPage } from "../../storage/saved-page";
import type { ListedTable } from "../../worker/tables";
import { dialog } from "../parts/Dialog";
import { once, useFocusOnOpen } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";
import { Message } from "../parts/Message";
import { openAt } from "../write/position";
import { SavePageDialog } from "./SavePageDialog";

export function Heading({ table }: { table: ListedTable }) {
  const { title, key, description, file, parents } = table;
  return (
    <div class="heading">
      {parents.length > 0 && <p class="parents">{parents.join(" › ")}</p>}
      <h2 id="sheet-title" tabIndex={-1} ref={useFocusOnOpen()}>
        {title}
      </h2>
      {!savedPage && (
        <>
          <IconButton
            icon="pin"
            label={`Pin ${table.label}`}
            isPressed={pinnedTables.value.includes(table)}
            onClick={() => togglePin(table)}
          />
          <p class="quiet source">
            <code>{key} · </code>
            {file ?? "built in"}
          </p>
        </>
      )}
      {description && (
        <p class="blurb">
          <Message text={description} />
        </p>
      )}
    </div>
  );
}

interface Props {
  table: ListedTable;
  /** The target whose odds the chart shows. */
  target: string;
  onPrint: () => void;
}

export function Links({ table, target, onPrint }: Props) {
  const { file, line } = table;
  return (
    <div class="links">
      <a href={link({ view: "odds", item: target })}>
        <Icon name="chart" />
        Chart
      </a>
      <button
        class="plain"
        onClick={once(() => (file === null ? copyBuiltIn(table) : openAt({ file, line: line ?? 1 })))}
      >
        <Icon name="pen" />
        {file === null ? "Copy and edit" : "Edit"}
      </button>
      <button class="plain" onClick={onPrint}>
        <Icon name="print" />
        Print
      </button>
      <button class="plain" onClick={() => (dialog.value = <SavePageDialog table={table} />)}>
        <Icon name="download" />
        Save as a page
      </button>
    </div>
  );
}
