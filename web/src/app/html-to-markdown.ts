// Rewrites pasted HTML as Markdown, keeping all its text. Which parts are tables to roll is left to the engine.

/** Returns the Markdown for a table with merged cells, which Markdown cannot show as they are. */
type ConvertMerged = (html: string) => Promise<string | undefined>;

const BLOCKS = "p, div, h1, h2, h3, h4, h5, h6, ul, ol, li, table, blockquote, pre, dl, dt, dd, section, article";

export async function htmlToMarkdown(html: string, convertMerged: ConvertMerged): Promise<string> {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const unseen of body.querySelectorAll("script, style, template, [hidden], sup > a")) unseen.remove();
  const converted = new Map<Element, string | undefined>();
  for (const table of body.querySelectorAll("table"))
    if (hasMergedCells(table)) converted.set(table, await convertMerged(new XMLSerializer().serializeToString(table)));
  return blocksIn(body, converted).join("\n\n") + "\n";
}

const cellsOf = (table: HTMLTableElement) => [...table.rows].map((row) => [...row.cells]);
const hasMergedCells = (table: HTMLTableElement) =>
  cellsOf(table)
    .flat()
    .some((it) => it.colSpan * it.rowSpan !== 1);

function blocksIn(parent: Element, converted: Map<Element, string | undefined>): string[] {
  const blocks: string[] = [];
  const run: Node[] = [];
  const endRun = () => blocks.push(paragraph(run.splice(0)));
  for (const node of parent.childNodes) {
    if (node instanceof Element && (node.matches(`${BLOCKS}, tbody, tr, td`) || node.querySelector(BLOCKS))) {
      endRun();
      blocks.push(...(converted.get(node)?.trim().split("\n\n") ?? block(node, converted)));
    } else run.push(node);
  }
  endRun();
  return blocks.filter(Boolean);
}

function block(element: Element, converted: Map<Element, string | undefined>): string[] {
  const level = /^H([1-6])$/.exec(element.tagName)?.[1];
  if (level) return [`${"#".repeat(Number(level))} ${linesOf([element]).join(" ")}`];
  if (element.matches("ul, ol")) return [list(element, "")];
  // A table with tables in it only lays out the page.
  if (element instanceof HTMLTableElement && !element.querySelector("table")) return grid(element);
  return blocksIn(element, converted);
}

/** A paragraph that is all bold stays so, because that makes it a title. */
function paragraph(nodes: Node[]): string {
  const [only, ...others] = nodes.filter((node) => node.textContent?.trim());
  const text = linesOf(nodes).join("\n");
  return others.length === 0 && only instanceof Element && only.matches("b, strong") ? `**${text}**` : text;
}

function list(element: Element, indent: string): string {
  let number = element instanceof HTMLOListElement ? element.start : undefined;
  const item = (child: Element) => {
    // Some editors put an inner list beside its item, and not inside it.
    if (child.matches("ul, ol")) return list(child, `${indent}    `);
    if (number !== undefined && child.hasAttribute("value")) number = Number(child.getAttribute("value"));
    const marker = number === undefined ? "-" : `${number++}.`;
    const inner = [...child.querySelectorAll(":scope > ul, :scope > ol")];
    const text = linesOf([...child.childNodes].filter((node) => !inner.includes(node as Element))).join("<br>");
    const own = `${indent}${marker} ${text.replace(/^(\d+)([.)] )/, "$1\\$2").replace(/^[-+#>]/, "\\$&")}`;
    return [own, ...inner.map((it) => list(it, `${indent}    `))].join("\n");
  };
  return [...element.children].map(item).join("\n");
}

function grid(table: HTMLTableElement): string[] {
  const padded = (cell: HTMLTableCellElement) => [linesOf([cell]), ...Array<string[]>(cell.colSpan - 1).fill([])];
  const rows = cellsOf(table).flatMap((cells) => splitStacked(cells.flatMap(padded)));
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const isNumber = (row: string[] | undefined) => /^[<≤]? *\d+(?![\d ]*[dw]\d)/i.test(row?.[0] ?? "");
  const isMarked = table.tHead !== null || cellsOf(table)[0]?.every((cell) => cell.tagName === "TH");
  const header = isMarked || (!isNumber(rows[0]) && isNumber(rows[1])) ? rows.shift() : [];
  const line = (row: string[] = []) =>
    `| ${Array.from({ length: width }, (_, at) => row[at]?.replaceAll("|", "\\|") ?? "").join(" | ")} |`;
  const caption = table.caption && linesOf([table.caption]).join(" ");
  const lines = [header, Array<string>(width).fill("---"), ...rows].map(line);
  return width === 0 ? [] : [caption ? `**${caption}**` : "", lines.join("\n")];
}

/** One row may hold a whole table, with a line for each range in its first cell and as many in each of the others. */
function splitStacked(cells: string[][]): string[][] {
  const [first = []] = cells;
  const isRanges = first.length > 1 && first.every((line) => /^\d[\d\s,+–-]*$/.test(line));
  if (!isRanges || cells.length === 1 || cells.some((lines) => lines.length !== first.length))
    return [cells.map((lines) => lines.join("<br>"))];
  return first.map((_, at) => cells.map((lines) => lines[at] ?? ""));
}

/** Returns the text as a browser would break it into lines, with what Markdown would take for markup escaped. */
function linesOf(nodes: Node[]): string[] {
  const text = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data.replace(/\s+/g, " ") : "";
    const inside = [...node.childNodes].map(text).join("");
    return node.matches(`br, ${BLOCKS}`) ? `\n${inside}\n` : inside;
  };
  const escaped = nodes
    .map(text)
    .join("")
    .replace(/[\\*`[]|<(?=[a-z/!])|\b_|_\b|&(?=#?\w+;)/gi, "\\$&");
  return escaped
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}
