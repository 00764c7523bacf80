import { formatCount, formatTime } from "../app/format";
import { done, redo, undo, undone, withLaterSteps } from "../app/history";
import { Dialog, dialog } from "./parts/Dialog";
import { once } from "./parts/hooks";
import { Icon } from "./parts/Icon";
import { IconButton } from "./parts/IconButton";
import { ShowMore } from "./parts/ShowMore";

export function HistoryButtons() {
  const last = done.value.at(-1);
  return (
    <>
      <button
        class="plain undo"
        title={last?.label}
        aria-label={`Undo: ${last?.label ?? "nothing yet"}`}
        disabled={!last}
        onClick={() => undo()}
      >
        <Icon name="undo" />
        Undo
      </button>
      <IconButton icon="history" label="History" onClick={() => (dialog.value = <HistoryDialog />)} />
    </>
  );
}

function HistoryDialog() {
  const [next] = undone.value.at(-1) ?? [];
  return (
    <Dialog title="History">
      <p class="quiet">
        What you have done in this tab, latest first. Later steps that build on one are undone with it.
      </p>
      {next && (
        <button type="button" onClick={redo}>
          <Icon name="redo" />
          Redo: {next.label}
        </button>
      )}
      <ShowMore items={[...done.value].reverse()} step={30}>
        {(shown) => (
          <ul class="lines" aria-label="Steps">
            {shown.map((step) => {
              const later = withLaterSteps(step).length - 1;
              return (
                <li>
                  <p>
                    {step.label}
                    {later > 0 && <small>With {formatCount(later, "later step")}</small>}
                  </p>
                  <time>{formatTime(step.time)}</time>
                  <button type="button" aria-label={`Undo: ${step.label}`} onClick={once(() => undo(step))}>
                    Undo
                  </button>
                </li>
              );
            })}
          </ul>
        )}
      </ShowMore>
    </Dialog>
  );
}
