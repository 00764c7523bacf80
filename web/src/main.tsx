import { effect } from "@preact/signals";
import { render } from "preact";
import { followFiles } from "./app/catalog";
import { verifyState } from "./app/play";
import { theme } from "./app/settings";
import { store } from "./storage/kept";
import { App } from "./views/App";

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

// A tab that the browser had put to sleep has missed what the others said.
addEventListener("focus", () => void store.refresh());

void store.open().then(() => {
  followFiles();
  verifyState();
  document.getElementById("loading")?.remove();
  render(<App />, document.body.appendChild(document.createElement("div")));
});
