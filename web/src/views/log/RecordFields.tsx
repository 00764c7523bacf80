// A record's fields at any depth, each with buttons to roll it again, and to lock or change it.

import { editRecord, type RecordRef } from "../../app/kept";
import type { Field } from "../../storage/entry";
import { IconButton } from "../parts/IconButton";
import { InlineMarkdown } from "../parts/Markdown";
import { MAX_MARKDOWN_LENGTH } from "../parts/ResultText";
import { ShowMore } from "../parts/ShowMore";
import { TextField } from "../parts/TextField";

interface Props {
  record: RecordRef;
  fields: Field[];
  isEditing: boolean;
  /** Words for the inner record that the fields belong to, such as ` of Shops 2`. */
  owner?: string;
}

export function EditButton(props: { title: string; isEditing: boolean; onChange: (isEditing: boolean) => void }) {
  const { title, isEditing, onChange } = props;
  return <IconButton icon="pen" label={`Edit ${title}`} isPressed={isEditing} onClick={() => onChange(!isEditing)} />;
}

export function RecordFields(props: Props) {
  const { record, isEditing } = props;
  const rename = (name: string) => editRecord(record, { action: "rename", name: name.trim() }, `Rename ${record.name}`);
  return (
    <>
      {isEditing && (
        <div class="record-tools">
          <b>Kept as</b>
          <TextField label="Name of the record" value={record.name} onCommit={rename} />
          <button onClick={() => editRecord(record, { action: "reroll", path: "" }, `Roll ${record.name} again`)}>
            Roll all but the locked
          </button>
        </div>
      )}
      <Fields {...props} />
    </>
  );
}

function Fields({ fields, ...props }: Props) {
  return (
    <ul class={props.owner ? "fields" : "result fields"}>
      {fields.map((field) => (
        <FieldRow key={field.name} field={field} {...props} />
      ))}
    </ul>
  );
}

function FieldRow({ field, record, isEditing, owner = "" }: Omit<Props, "fields"> & { field: Field }) {
  const { caption, text, path = field.name, isLocked, records } = field;
  const what = caption + owner;
  const set = (typed: string) => editRecord(record, { action: "set", path, typed }, `Change ${what}`);
  const toggleLock = () =>
    editRecord(record, { action: isLocked ? "unlock" : "lock", path }, `${isLocked ? "Unlock" : "Lock"} ${what}`);
  const inner = (fields: Field[], at: number) => {
    const innerPath = fields[0]?.path?.slice(0, -fields[0].name.length - 1) ?? path;
    const name = innerPath === path ? what : `${caption} ${at + 1}${owner}`;
    return (
      <div class="inner-record">
        {innerPath !== path && (
          <div class="field-row">
            <p class="quiet">No. {at + 1}</p>
            <RerollButton record={record} path={innerPath} what={name} />
          </div>
        )}
        <Fields record={record} fields={fields} isEditing={isEditing} owner={` of ${name}`} />
      </div>
    );
  };
  return (
    <li>
      <div class="field-row">
        <p>
          <b>{caption}:</b>{" "}
          {!records && (isEditing ? <TextField label={what} value={text} onCommit={set} /> : drawn(text))}
        </p>
        {(isEditing || isLocked) && (
          <IconButton
            icon={isLocked ? "locked" : "unlocked"}
            label={`Lock ${what}`}
            isPressed={isLocked ?? false}
            onClick={toggleLock}
          />
        )}
        {!isLocked && <RerollButton record={record} path={path} what={what} />}
      </div>
      {records && (
        <ShowMore items={records} step={20}>
          {(shown) => shown.map(inner)}
        </ShowMore>
      )}
    </li>
  );
}

const drawn = (text: string) => (text.length > MAX_MARKDOWN_LENGTH ? text : <InlineMarkdown text={text} />);

function RerollButton({ record, path, what }: { record: RecordRef; path: string; what: string }) {
  const label = `Roll ${what} again`;
  return (
    <IconButton icon="again" label={label} onClick={() => editRecord(record, { action: "reroll", path }, label)} />
  );
}
