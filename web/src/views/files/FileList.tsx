import { findingsIn, tablesByFile } from "../../app/catalog";
import { removeFiles } from "../../app/files";
import { link } from "../../app/route";
import { download } from "../../app/import-export";
import { baseName, formatCount } from "../../app/format";
import { type Bytes, files } from "../../storage/data";
import { Findings } from "../parts/Findings";
import { IconButton } from "../parts/IconButton";
import { ShowMore } from "../parts/ShowMore";
import { openAt } from "../write/position";

export function FileList() {
  const all = [...files.value];
  if (all.length === 0) return null;
  return (
    <>
      <ShowMore items={all} step={100}>
        {(shown) => (
          <ul class="file-list" aria-label="Files">
            {shown.map(([name, content]) => (
              <File key={name} name={name} content={content} />
            ))}
          </ul>
        )}
      </ShowMore>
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
        <span class={tables > 0 ? "tag" : "tag bad"}>{tables > 0 ? formatCount(tables, "table") : "No table"}</span>
        <IconButton icon="download" label={`Download ${name}`} onClick={() => download(baseName(name), content)} />
        <IconButton icon="remove" label={`Remove ${name}`} onClick={() => removeFiles([name])} />
      </div>
      {findings.length > 0 && <Findings findings={findings} onOpen={openAt} />}
    </li>
  );
}
