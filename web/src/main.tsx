import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { watchFiles } from "./app/catalog";
import { verifyState } from "./app/state";
import { theme } from "./app/settings";
import { store } from "./storage/data";
import { App } from "./views/App";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const prefersDark = signal(darkScheme.matches);
darkScheme.addEventListener("change", ({ matches }) => (prefersDark.value = matches));
effect(() => {
  const system = prefersDark.value ? "dark" : "light";
  document.documentElement.dataset.theme = theme.value === "system" ? system : theme.value;
});

// A tab that the browser had suspended has missed the other tabs' broadcasts of their changes.
addEventListener("focus", () => void store.refresh());

void store.open().then(() => {
  watchFiles();
  verifyState();
  document.getElementById("loading")?.remove();
  render(<App />, document.body.appendChild(document.createElement("div")));
});
