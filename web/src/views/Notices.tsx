import { useEffect } from "preact/hooks";
import { announcement, attempt, notice, notify } from "../app/notices";
import { IconButton } from "./parts/IconButton";
import { Message } from "./parts/Message";

const [BRIEF_MS, UNDO_MS] = [2500, 15_000];

const dismiss = () => (notice.value = undefined);

function runUndo(undo: () => Promise<boolean>): void {
  attempt("undo", async () => {
    notify((await undo()) ? { text: "Undone." } : { text: "Undone, except what has changed since.", isError: true });
  });
}

export function Toast() {
  const shown = notice.value;
  useEffect(() => {
    if (!shown || shown.isSticky || shown.isError || shown.details?.length) return;
    const timer = setTimeout(dismiss, shown.undo ? UNDO_MS : BRIEF_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) return null;
  const { text, details = [], isError, undo } = shown;
  return (
    <aside class={isError ? "toast bad" : "toast"} aria-label="Notice">
      <div>
        <p>
          <Message text={text} />
        </p>
        {details.map((detail) => (
          <p class="detail">
            <Message text={detail} />
          </p>
        ))}
      </div>
      {undo && <button onClick={() => runUndo(undo)}>Undo</button>}
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </aside>
  );
}

export function Announcer() {
  const { text, number } = announcement.value;
  return (
    <div class="visually-hidden" role="status" aria-label="Announcements">
      <p key={number}>{text}</p>
    </div>
  );
}
