import { useEffect } from "preact/hooks";
import { announcement, notice } from "../app/notices";
import { once } from "./parts/hooks";
import { IconButton } from "./parts/IconButton";
import { Message } from "./parts/Message";

const [BRIEF_MS, UNDO_MS] = [2500, 15_000];

const dismiss = () => (notice.value = undefined);

export function Toast() {
  const shown = notice.value;
  useEffect(() => {
    if (!shown || shown.isSticky || shown.isError) return;
    const timer = setTimeout(dismiss, shown.actions?.length || shown.details?.length ? UNDO_MS : BRIEF_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) return null;
  const { text, details = [], isError, actions = [] } = shown;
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
      {actions.map(({ label, run }) => (
        <button onClick={once(run)}>{label}</button>
      ))}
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
