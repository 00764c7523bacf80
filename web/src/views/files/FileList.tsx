import { useState } from "preact/hooks";
import { findingsIn, groupBy, listedTablesIn } from "../../app/catalog";
import { download } from "../../app/exporting";
import { remove } from "../../app/files";
import { baseName, formatCount } from "../../app/format";
import { link } from "../../app/route";
import { fold } from "../../app/search";
import { files } from "../../storage/data";
import { Findings } from "../parts/Findings";
import { Fold } from "../parts/Fold";
import { once } from "../parts/hooks";
import { Icon } from "../parts/Icon";
import { IconButton } from "../parts/IconButton";
import { ShowMore } from "../parts/ShowMore";
import { openAt } from "../write/position";
import { RenameButton } from "./RenameDialog";

/** A folder with more files than this starts folded. */
const MAX_UNFOLDED = 20;

export function FileList() {
  const [query, setQuery] = useState("");
  const names = [...files.value.keys()];
  if (names.length === 0) return null;
  const words = fold(query).split(" ");
  const isMatch = (name: string) => {
    const text = fold([name, ...listedTablesIn(name).map(({ title }) => title)].join(" "));
    return words.every((word) => text.includes(word));
  };
  const found = query.trim() ? names.filter(isMatch) : undefined;
  return (
    <>
      <input
        type="search"
        aria-label="Search the files"
        placeholder={`Search ${formatCount(names.length, "file")}`}
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
      />
      <section class="file-list" aria-label="Files">
        {found?.length === 0 && <p class="quiet">No file matches.</p>}
        {found ? <FileRows names={found} folder="" /> : <Contents names={names} folder="" />}
      </section>
      {names.length > 1 && <button onClick={once(() => remove())}>Remove all files</button>}
    </>
  );
}

interface Props {
  names: string[];
  /** The path that the names start with, with its last `/`. */
  folder: string;
}

/** Shows a folder's subfolders and files. Most notes have no table, which is no fault, so those are folded away. */
function Contents({ names, folder }: Props) {
  const byFolder = groupBy(names, (name) => name.slice(0, name.indexOf("/", folder.length) + 1));
  const isNote = (name: string) => folder !== "" && listedTablesIn(name).length === 0 && !findingsIn(name)?.length;
  const own = groupBy(byFolder.get("") ?? [], isNote);
  const notes = own.get(true) ?? [];
  byFolder.delete("");
  return (
    <>
      <ShowMore items={[...byFolder]} step={100}>
        {(shown) => shown.map(([inner, inside]) => <Folder key={inner} folder={inner} names={inside} />)}
      </ShowMore>
      <FileRows names={own.get(false) ?? []} folder={folder} />
      {notes.length > 0 && (
        <Fold title={`${formatCount(notes.length, "note")} with no table`}>
          {() => <FileRows names={notes} folder={folder} />}
        </Fold>
      )}
    </>
  );
}

function Folder({ names, folder }: Props) {
  const [isOpen, setOpen] = useState(names.length <= MAX_UNFOLDED);
  const total = (count: (name: string) => number) => names.reduce((sum, name) => sum + count(name), 0);
  const [tables, findings] = [total((it) => listedTablesIn(it).length), total((it) => findingsIn(it)?.length ?? 0)];
  return (
    <div class="folder">
      <div class="row">
        <button class="name" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <Icon name="fold" />
          {baseName(folder.slice(0, -1))}
          <small>
            {formatCount(names.length, "file")}, {formatCount(tables, "table")}
            {findings > 0 && `, ${findings} to look at`}
          </small>
        </button>
        <RenameButton path={folder} />
        <IconButton icon="remove" label={`Remove ${folder}`} onClick={once(() => remove(folder))} />
      </div>
      {isOpen && (
        <div class="inside">
          <Contents names={names} folder={folder} />
        </div>
      )}
    </div>
  );
}

function FileRows({ names, folder }: Props) {
  return (
    <ShowMore items={names} step={100}>
      {(shown) =>
        shown.length > 0 && (
          <ul>
            {shown.map((name) => (
              <File key={name} name={name} folder={folder} />
            ))}
          </ul>
        )
      }
    </ShowMore>
  );
}

function File({ name, folder }: { name: string; folder: string }) {
  const tables = listedTablesIn(name).length;
  const findings = findingsIn(name) ?? [];
  const save = () => download(baseName(name), files.value.get(name) ?? "");
  return (
    <li>
      <div class="row">
        <a class="name" href={link({ view: "write", item: name })}>
          {name.slice(folder.length)}
        </a>
        <span class="tag">{tables > 0 ? formatCount(tables, "table") : "No table"}</span>
        <IconButton icon="download" label={`Download ${name}`} onClick={save} />
        <RenameButton path={name} />
        <IconButton icon="remove" label={`Remove ${name}`} onClick={once(() => remove(name))} />
      </div>
      {findings.length > 0 && <Findings findings={findings} onOpen={openAt} />}
    </li>
  );
}
