// "Save as a page" writes a copy of this page with one generator inside. This reads and writes that part of it.

import { readFiles, writeFiles } from "./backup";
import type { Files } from "./data";
import type { Aim } from "./entry";

export interface SavedPage {
  /** Names the page's own storage. */
  id: string;
  title: string;
  /** The generator, with the choices that it opens with. */
  aim: Aim;
  follow: boolean;
  rollDice: boolean;
  files: Files;
}

const ELEMENT_ID = "saved-page";

// This script was unpacked into the page, and a copy of the page has it packed already.
document.currentScript?.remove();
/** The page as it was loaded, before anything was drawn in it. */
const untouched = document.documentElement.cloneNode(true) as HTMLElement;

/** The generator that this page was saved with. It is undefined in the ordinary page. */
export const savedPage = read(document);

/** Browsers may give all pages on a disk one storage, so a saved page keeps to a name of its own. */
export const STORAGE_NAME = savedPage ? `tablecast-${savedPage.id}` : "tablecast";

function read(page: Document): SavedPage | undefined {
  const json = page.getElementById(ELEMENT_ID)?.textContent;
  if (!json) return undefined;
  const data = JSON.parse(json) as Omit<SavedPage, "files"> & { files: unknown };
  return { ...data, files: readFiles(data.files) };
}

/** Returns the table files inside a saved page, or undefined if the HTML is not one. */
export function filesInSavedPage(html: string): Files | undefined {
  const isSaved = html.includes(`<script id="${ELEMENT_ID}"`);
  return isSaved ? read(new DOMParser().parseFromString(html, "text/html"))?.files : undefined;
}

export function writeSavedPage(saved: SavedPage): string {
  const page = untouched.cloneNode(true) as HTMLElement;
  // With no `<` in it, no table's text can end the script element.
  const json = JSON.stringify({ ...saved, files: writeFiles(saved.files) }).replaceAll("<", "\\u003c");
  const data = Object.assign(document.createElement("script"), { id: ELEMENT_ID, type: "application/json" });
  data.textContent = json;
  page.querySelector("title")?.replaceChildren(saved.title);
  page.querySelector("body")?.prepend(data);
  // eslint-disable-next-line no-restricted-syntax -- This reads HTML that the browser has escaped, and writes none.
  return `<!doctype html>\n${page.outerHTML}\n`;
}
