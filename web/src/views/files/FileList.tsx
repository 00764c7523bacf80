import { findingsIn, tablesByFile } from "../../app/catalog";
import { removeFiles } from "../../app/files";
import { link } from "../../app/route";
import { download } from "../../app/transfer";
import { baseName, count } from "../../app/words";
import { type Bytes, files } from "../../storage/kept";
import { Findings } from "../parts/Findings";
import { IconButton } from "../parts/IconButton";
import { Some } from "../parts/Some";
import { openAt } from "../write/place";

export function FileList() {
  const all = [...files.value];
  if (all.length === 0) return null;
  return (
    <>
      <Some items={all} step={100}>
        {(shown) => (
          <ul class="file-list" aria-label="Files">
            {shown.map(([name, content]) => (
              <File key={name} name={name} content={content} />
            ))}
          </ul>
        )}
      </Some>
      {all.length > 1 && <button onClick={() => removeFiles([...files.value.keys()])}>Remove all files</button>}
    </>
  );
}

function File({ name, content }: { name: string; content: Bytes }) {
  const tables = tablesByFile.value.get(name)?.length ?? 0;
  const findings = findingsIn(name) ?? [];
  return (
    <li>
      <div class="row">
        <a href={link({ view: "write", item: name })}>{name}</a>
        <span class={tables > 0 ? "tag" : "tag bad"}>{tables > 0 ? count(tables, "table") : "No table"}</span>
        <IconButton icon="download" label={`Download ${name}`} onClick={() => download(baseName(name), content)} />
        <IconButton icon="remove" label={`Remove ${name}`} onClick={() => removeFiles([name])} />
      </div>
      {findings.length > 0 && <Findings findings={findings} onOpen={openAt} />}
    </li>
  );
}
