import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  title: ComponentChildren;
  startsOpen?: boolean;
  class?: string;
  children: () => ComponentChildren;
}

/** A part that folds away. Its content is made only while it is open. */
export function Fold({ title, startsOpen = false, children, ...details }: Props) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details {...details} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children()}
    </details>
  );
}
