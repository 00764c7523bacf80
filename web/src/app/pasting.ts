// Reading the clipboard. The plain text of a table from a web page has lost its cells, and a list has lost its numbers.

import { playWorker } from "../engine/engine";

export interface Pasted {
  text: string;
  /** The clipboard's HTML, if that has a table or a list. */
  html?: string;
}

export function readClipboard(data: DataTransfer): Pasted {
  const html = data.getData("text/html");
  return { text: data.getData("text/plain"), html: /<(table|ol|ul)\b/i.test(html) ? html : undefined };
}

/** Returns the tables in the HTML as Markdown, which is easy to read and to edit, or else the plain text. */
export async function pastedText({ text, html }: Pasted, name: string): Promise<string> {
  return (html && (await playWorker.ask("htmlToMarkdown", name, html))) || text;
}
