import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { submitting } from "./hooks";

interface Props {
  class: string;
  label: string;
  placeholder: string;
  onSubmit: (typed: string) => void;
  /** The button, and whatever goes with it. */
  children: ComponentChildren;
}

/** A line for dice or directives, which a phone must not correct. */
export function NotationForm({ label, placeholder, onSubmit, children, ...form }: Props) {
  const [typed, setTyped] = useState("");
  return (
    <form {...form} onSubmit={submitting(() => onSubmit(typed.trim()))}>
      <input
        aria-label={label}
        placeholder={placeholder}
        required
        autoCapitalize="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {children}
    </form>
  );
}
