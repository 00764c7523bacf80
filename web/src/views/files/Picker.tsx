import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  picks: "file" | "files" | "folder";
  onPick: (files: File[]) => void;
  children: ComponentChildren;
}

/** A button that opens the system's file picker. */
export function Picker({ picks, onPick, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const take = (from: HTMLInputElement) => {
    const chosen = [...(from.files ?? [])];
    // Otherwise picking the same file again would fire no change event.
    from.value = "";
    if (chosen.length > 0) onPick(chosen);
  };
  return (
    <>
      <button onClick={() => input.current?.click()}>{children}</button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={picks === "files"}
        {...{ webkitdirectory: picks === "folder" }}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}
