// A file in the editor. Every edit is stored at once, and never over another tab's.

import { editableText, encode } from "../storage/bytes";
import { type Bytes, fileKey, files, store } from "../storage/kept";
import { freeName } from "./files";
import { attempt, tell } from "./notices";
import { go } from "./route";

export class Draft {
  /** Gives the text that waits to be stored. */
  private waiting: (() => string) | undefined;
  private saving = false;

  /** `base` is the stored content that the editor's text started from. */
  constructor(
    private name: string,
    private base: Bytes,
    private readonly replaceText: (text: string) => void,
  ) {}

  /** Whether the editor's text is this stored content. */
  is(content: Bytes | undefined): boolean {
    return !this.saving && content === this.base;
  }

  edit(text: () => string): void {
    this.waiting = text;
    if (!this.saving) attempt(`save ${this.name}`, () => this.saveAll());
  }

  /** Shows a change made elsewhere, unless there is typing to store first. */
  follow(stored: Bytes | undefined): void {
    if (this.saving || !stored || stored === this.base) return;
    const text = editableText(stored);
    if (text === undefined) return;
    this.base = stored;
    this.replaceText(text);
  }

  private async saveAll(): Promise<void> {
    this.saving = true;
    try {
      for (let text; (text = this.waiting);) {
        this.waiting = undefined;
        await this.save(encode(text()));
      }
    } finally {
      this.saving = false;
    }
    this.follow(files.value.get(this.name));
  }

  private async save(bytes: Bytes): Promise<void> {
    let name = this.name;
    await store.change(() => {
      const stored = files.value.get(this.name);
      name = stored && stored !== this.base ? freeName(this.name) : this.name;
      return new Map([[fileKey(name), bytes]]);
    });
    this.base = bytes;
    if (name === this.name) return;
    tell({ text: `${this.name} was changed in another tab. Both are kept: yours is now ${name}.`, isError: true });
    this.name = name;
    go({ view: "write", item: name });
  }
}
