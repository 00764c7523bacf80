import { useState } from "preact/hooks";
import { formatCount } from "../../app/format";
import { restoreVersion } from "../../app/files";
import { versionsOf } from "../../app/versions";
import { editableText } from "../../storage/bytes";
import { Dialog } from "../parts/Dialog";

const MAX_SHOWN_LENGTH = 50_000;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function VersionsDialog({ name }: { name: string }) {
  const [chosen, setChosen] = useState(0);
  const all = versionsOf(name);
  const version = all[chosen];
  return (
    <Dialog
      title={`Earlier versions of ${name}`}
      submit={version && { label: "Restore", run: () => restoreVersion(version) }}
    >
      {!version && <p>None yet. One is kept every few minutes while you write, and before a large deletion.</p>}
      {version && (
        <>
          <select aria-label="Version" onChange={(event) => setChosen(event.currentTarget.selectedIndex)}>
            {all.map(({ time, bytes }) => (
              <option>
                {WHEN.format(time)}, {formatCount(bytes.length, "byte")}
              </option>
            ))}
          </select>
          <textarea
            readOnly
            aria-label="Its text"
            rows={12}
            wrap="off"
            value={editableText(version.bytes)?.slice(0, MAX_SHOWN_LENGTH) ?? "This file is not text."}
          />
        </>
      )}
    </Dialog>
  );
}
