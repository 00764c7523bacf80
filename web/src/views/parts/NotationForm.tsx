import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { submitHandler } from "./hooks";

interface Props {
  class: string;
  label: string;
  placeholder: string;
  onSubmit: (typed: string) => void;
  /** The submit button, and anything else to show after the input. */
  children: ComponentChildren;
}

/** A one-line form for dice or directives, with automatic capitals and spell checking turned off. */
export function NotationForm({ label, placeholder, onSubmit, children, ...form }: Props) {
  const [typed, setTyped] = useState("");
  return (
    <form {...form} onSubmit={submitHandler(() => onSubmit(typed.trim()))}>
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
