import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { latest, roll } from "../../app/play";
import { copy } from "../../app/exporting";
import type { Entry, Step } from "../../storage/entry";
import { formatTime } from "../../app/format";
import { Fold } from "../parts/Fold";
import { IconButton } from "../parts/IconButton";
import { ResultText } from "../parts/ResultText";
import { ShowMore } from "../parts/ShowMore";
import { Message } from "../parts/Message";
import { EditButton, RecordFields } from "./RecordFields";

/** Shows one result, with its warnings, its steps and buttons to copy it or roll it again. */
export function ResultCard({ entry, children }: { entry: Entry; children?: ComponentChildren }) {
  const { id, title, text, record, warnings, steps, request } = entry;
  const [isEditing, setEditing] = useState(false);
  return (
    <article class={latest.value?.id === id ? "result-card fresh" : "result-card"}>
      <div class="result-card-heading">
        <h3>{[entry.name, title].filter(Boolean).join(" · ")}</h3>
        <time dateTime={new Date(entry.time).toISOString()}>{formatTime(entry.time)}</time>
        {record && <EditButton title={title} isEditing={isEditing} onChange={setEditing} />}
        <IconButton
          icon={record ? "plus" : "again"}
          label={record ? `Make another ${title}` : `Roll ${title} again`}
          onClick={() => roll(title, () => request)}
        />
        <IconButton icon="copy" label={`Copy ${title}`} onClick={() => copy(text)} />
        {children}
      </div>
      {record ? (
        <RecordFields record={{ name: record.name, entryId: id }} fields={record.fields} isEditing={isEditing} />
      ) : (
        <ResultText text={text} />
      )}
      {warnings.map((warning) => (
        <p class="caution">
          <Message text={warning} />
        </p>
      ))}
      {steps.length > 0 && <Fold title="How it came about">{() => <Steps steps={steps} />}</Fold>}
    </article>
  );
}

function Steps({ steps }: { steps: Step[] }) {
  return (
    <ShowMore items={steps} step={50}>
      {(shown) => (
        <ul class="steps">
          {shown.map((step) => (
            <li>
              <code>{step.what}</code> {step.text && `→ ${step.text}`}
              {step.steps.length > 0 && <Steps steps={step.steps} />}
            </li>
          ))}
        </ul>
      )}
    </ShowMore>
  );
}
