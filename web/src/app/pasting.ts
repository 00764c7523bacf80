// Reading the clipboard. The plain text of a table from a web page has lost its cells, and a list has lost its numbers.

import { playWorker } from "../engine/engine";
import { htmlToMarkdown } from "./html-to-markdown";

export interface Pasted {
  text: string;
  /** The clipboard's HTML, if that has a table or a list. */
  html?: string;
}

export function readClipboard(data: DataTransfer): Pasted {
  const html = data.getData("text/html");
  return { text: data.getData("text/plain"), html: /<(table|ol|ul)\b/i.test(html) ? html : undefined };
}

/** Returns the HTML as Markdown, which is easy to read and to edit. */
export const asMarkdown = (html: string, name: string): Promise<string> =>
  htmlToMarkdown(html, (table) => playWorker.ask("tablesToMarkdown", name, table));

/** Returns the text of a new file. Markdown gets a heading if it has none, because a plain list needs one to be rolled. */
export async function asFile({ text, html }: Pasted, name: string): Promise<{ name: string; text: string }> {
  if (html === undefined || isFromSpreadsheet(html)) return { name, text };
  const markdown = await asMarkdown(html, name);
  return { name: `${name}.md`, text: /^#/m.test(markdown) ? markdown : `## ${name}\n\n${markdown}` };
}

/** A spreadsheet marks no header in its HTML, and its plain text has every cell, so the engine reads that better. */
const isFromSpreadsheet = (html: string) => /office:excel|Excel\.Sheet|google-sheets|data-sheets-|\bsdval=/i.test(html);
