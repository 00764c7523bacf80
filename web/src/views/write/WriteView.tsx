import { useMemo, useState } from "preact/hooks";
import { check, lastCheck, checkError, findingsIn, listedTablesIn } from "../../app/catalog";
import { newFile } from "../../app/files";
import { go, route } from "../../app/route";
import { checkWorker } from "../../engine/engine";
import { editableText } from "../../storage/bytes";
import { type Bytes, files } from "../../storage/data";
import { RenameButton } from "../files/RenameDialog";
import { dialog } from "../parts/Dialog";
import { once } from "../parts/hooks";
import { Findings } from "../parts/Findings";
import { Icon } from "../parts/Icon";
import { Editor, UndoButtons } from "./Editor";
import { Help } from "./Help";
import { openAt } from "./position";
import { Samples } from "./Samples";
import { VersionsDialog } from "./VersionsDialog";

/** The file that was open last, so that coming back to this view opens it again. */
let lastOpened: string | undefined;

export function WriteView() {
  const wanted = route.value.item ?? lastOpened;
  // A folder's other notes may be thousands. They are opened from Files.
  const isOffered = (name: string) => name === wanted || !name.includes("/") || listedTablesIn(name).length > 0;
  const names = [...files.value.keys()].filter(isOffered);
  const name = names.find((it) => it === wanted) ?? names[0];
  lastOpened = name;
  const content = name === undefined ? undefined : files.value.get(name);
  if (name !== undefined && content) return <Workspace name={name} names={names} content={content} />;
  return (
    <section class="page welcome">
      <h2>Write a table</h2>
      <p class="blurb">
        Type it as you would in your notes. Mistakes are underlined as you go, and samples show how it reads.
      </p>
      <NewFile class="primary" />
    </section>
  );
}

function NewFile(props: { class?: string }) {
  return (
    <button {...props} onClick={once(newFile)}>
      <Icon name="plus" />
      New file
    </button>
  );
}

function Workspace({ name, names, content }: { name: string; names: string[]; content: Bytes }) {
  const [cursor, setCursor] = useState({ name, line: 1 });
  const isText = useMemo(() => editableText(content) !== undefined, [name]);
  return (
    <div class="write">
      <section class="desk" aria-label="Editor">
        <div class="row toolbar">
          <select
            aria-label="File"
            value={name}
            onChange={(event) => go({ view: "write", item: event.currentTarget.value })}
          >
            {names.map((it) => (
              <option value={it}>{it}</option>
            ))}
          </select>
          <RenameButton path={name} />
          <NewFile />
          <div class="row">
            <UndoButtons />
            <button onClick={() => (dialog.value = <VersionsDialog name={name} />)}>Versions</button>
          </div>
        </div>
        {isText ? (
          <Editor name={name} content={content} onLine={(line) => setCursor({ name, line })} />
        ) : (
          <p class="page quiet">This file is not text. Change it in the program that made it, and add it again.</p>
        )}
      </section>
      <div class="margin">
        <Check name={name} />
        <Samples file={name} line={cursor.name === name ? cursor.line : 1} />
        <Help />
      </div>
    </div>
  );
}

function Check({ name }: { name: string }) {
  const current = findingsIn(name);
  // The last findings stay up during typing, so that the samples do not jump about.
  const shown = current ?? lastCheck.value?.findings.get(name) ?? [];
  const isChecking = !current && checkError.value === undefined;
  return (
    <section aria-labelledby="check" aria-busy={isChecking}>
      <div class="margin-heading">
        <h2 id="check">Check</h2>
        {isChecking && (
          <button class="plain delayed" onClick={() => checkWorker.stop()}>
            Stop checking
          </button>
        )}
        {checkError.value !== undefined && (
          <button class="plain" onClick={() => void check()}>
            Check again
          </button>
        )}
      </div>
      <div aria-live="polite">
        {checkError.value !== undefined && <p class="fault">Not checked: {checkError.value}.</p>}
        {shown.length > 0 && <Findings findings={shown} onOpen={openAt} />}
        {shown.length === 0 && current && <p class="no-findings">No mistakes found.</p>}
      </div>
      {shown.length === 0 && isChecking && <p class="quiet">Checking…</p>}
    </section>
  );
}
