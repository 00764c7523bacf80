// The current view. It is stored in the URL's hash, so that Back and a reload work.

import { signal } from "@preact/signals";

const VIEWS = ["play", "log", "write", "odds", "files"] as const;
export type View = (typeof VIEWS)[number];

export interface Route {
  view: View;
  /** The table, the file or the question that is open. */
  item?: string;
}

function read(): Route {
  const [first] = new URLSearchParams(location.hash.slice("#/".length));
  const view = VIEWS.find((name) => name === first?.[0]) ?? "play";
  return first?.[1] ? { view, item: first[1] } : { view };
}

export const route = signal(read());
addEventListener("hashchange", () => {
  const next = read();
  if (link(next) !== link(route.value)) route.value = next;
});

export function link({ view, item }: Route): string {
  return item === undefined ? `#/${view}` : `#/${new URLSearchParams({ [view]: item }).toString()}`;
}

export function go(to: Route): void {
  location.hash = link(to);
  route.value = to;
}
