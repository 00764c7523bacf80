import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { latest, reroll, roll } from "../../app/play";
import { copy } from "../../app/import-export";
import type { Entry, Field, Step } from "../../storage/entry";
import { IconButton } from "../parts/IconButton";
import { ResultText } from "../parts/ResultText";
import { ShowMore } from "../parts/ShowMore";
import { Message } from "../parts/Message";

const TIME_FORMAT = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** Shows one result, with its warnings, its steps and buttons to copy it or roll it again. */
export function ResultCard({ entry, children }: { entry: Entry; children?: ComponentChildren }) {
  const { id, title, text, record, warnings, steps, request } = entry;
  const [isOpen, setOpen] = useState(false);
  const time = new Date(entry.time);
  const isToday = time.toDateString() === new Date().toDateString();
  return (
    <article class={latest.value?.id === id ? "result-card fresh" : "result-card"}>
      <div class="result-card-heading">
        <h3>{title}</h3>
        <time dateTime={time.toISOString()}>{(isToday ? TIME_FORMAT : DATE_FORMAT).format(time)}</time>
        <IconButton icon="again" label={`Roll ${title} again`} onClick={() => roll(title, request)} />
        <IconButton icon="copy" label={`Copy ${title}`} onClick={() => copy(text)} />
        {children}
      </div>
      {record ? <Fields id={id} fields={record.fields} /> : <ResultText text={text} />}
      {warnings.map((warning) => (
        <p class="caution">
          <Message text={warning} />
        </p>
      ))}
      {steps.length > 0 && (
        <details onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>How it came about</summary>
          {isOpen && <Steps steps={steps} />}
        </details>
      )}
    </article>
  );
}

function Fields({ id, fields }: { id: string; fields: Field[] }) {
  return (
    <ul class="result fields">
      {fields.map((field) => (
        <li key={field.name}>
          <p>
            <b>{field.caption}:</b> {field.text}
          </p>
          <IconButton icon="again" label={`Roll ${field.caption} again`} onClick={() => reroll(id, field)} />
        </li>
      ))}
    </ul>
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
