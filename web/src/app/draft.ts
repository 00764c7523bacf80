// A file that is open in the editor. Every edit is saved at once. If another tab has changed the file in the
// meantime, the edit is saved under a new name instead of overwriting that change.

import { editableText, encode } from "../storage/bytes";
import { type Bytes, files } from "../storage/data";
import { unusedName } from "./files";
import { perform } from "./history";
import { attempt, notify } from "./notices";
import { go } from "./route";
import { editFile } from "./versions";

export class Draft {
  /** Returns the text that has yet to be saved. It is a function, so that only text that gets saved is built. */
  private pendingText: (() => string) | undefined;
  private saving = false;

  /** `base` is the stored content that the editor's text started from. */
  constructor(
    private name: string,
    private base: Bytes,
    private readonly replaceText: (text: string) => void,
  ) {}

  /** Whether the editor is showing exactly this stored content. */
  matches(content: Bytes | undefined): boolean {
    return !this.saving && content === this.base;
  }

  edit(text: () => string): void {
    this.pendingText = text;
    if (!this.saving) attempt(`save ${this.name}`, () => this.saveAll());
  }

  /** Puts a change that was made elsewhere into the editor, unless the user's own edits are still being saved. */
  showStored(stored: Bytes | undefined): void {
    if (this.saving || !stored || stored === this.base) return;
    const text = editableText(stored);
    if (text === undefined) return;
    this.base = stored;
    this.replaceText(text);
  }

  private async saveAll(): Promise<void> {
    this.saving = true;
    try {
      for (let text; (text = this.pendingText);) {
        this.pendingText = undefined;
        await this.save(encode(text()));
      }
    } finally {
      this.saving = false;
    }
    this.showStored(files.value.get(this.name));
  }

  private async save(bytes: Bytes): Promise<void> {
    let name = this.name;
    const plan = () => {
      const stored = files.value.get(this.name);
      name = stored && stored !== this.base ? unusedName(this.name) : this.name;
      return new Map(editFile(name, bytes));
    };
    await perform(`Edit ${name}`, plan, { joinsPrevious: true, typedIn: name });
    this.base = bytes;
    if (name === this.name) return;
    notify({ text: `${this.name} was changed in another tab. Both are kept: yours is now ${name}.`, isError: true });
    this.name = name;
    go({ view: "write", item: name });
  }
}
