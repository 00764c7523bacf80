import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { submitHandler } from "./hooks";

/** The open dialog. */
export const dialog = signal<VNode | undefined>(undefined);

interface Props {
  title: string;
  /** The main button. The dialog closes when it is pressed. */
  submit?: { label: string; run: () => void };
  children: ComponentChildren;
}

export function Dialog({ title, submit, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  const close = () => element.current?.close();
  const finish = () => {
    submit?.run();
    close();
  };
  return (
    <dialog ref={element} aria-labelledby="dialog-title" onClose={() => (dialog.value = undefined)}>
      <form onSubmit={submitHandler(finish)}>
        <h2 id="dialog-title">{title}</h2>
        {children}
        <div class="row">
          {submit && <button class="primary">{submit.label}</button>}
          <button type="button" onClick={close}>
            {submit ? "Cancel" : "Close"}
          </button>
        </div>
      </form>
    </dialog>
  );
}
