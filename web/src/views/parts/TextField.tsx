import { useState } from "preact/hooks";

interface Props {
  label: string;
  value: string;
  onCommit: (typed: string) => void;
}

/** A box that shows a stored value, and hands over what is typed at Enter or when it loses the focus. */
export function TextField({ label, value, onCommit }: Props) {
  const [typed, setTyped] = useState<string>();
  const commit = () => {
    if (typed !== undefined && typed !== value) onCommit(typed);
    setTyped(undefined);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") setTyped(undefined);
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    commit();
  };
  const shown = typed ?? value;
  return (
    <textarea
      class="text-field"
      aria-label={label}
      rows={Math.min(6, shown.split("\n").length + Math.floor(shown.length / 36))}
      value={shown}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onKeyDown={onKeyDown}
      onBlur={commit}
    />
  );
}
