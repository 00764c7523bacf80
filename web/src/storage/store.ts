// This tab's view of what is stored. What cannot be stored stays in the view, so the page goes on working.

import { batch, signal } from "@preact/signals";
import { Database, type Item, type Write } from "./database";
import { randomId } from "./ids";

/** New values by key; undefined removes a key. */
export type Change = ReadonlyMap<string, unknown>;

/** Why changes are not being stored. */
export type Trouble = "unavailable" | "newer" | "full" | "overtaken";

/** Takes in a key's new value, or throws if that is damaged. */
type Listener = (key: string, value: unknown) => void;

export class Store {
  readonly trouble = signal<Trouble | undefined>(undefined);
  /** Stored values that cannot be read. They are not replaced until the user says so. */
  readonly damaged = signal<ReadonlyMap<string, { value: unknown; cause: string }>>(new Map());

  private database: Database | undefined;
  private readonly values = new Map<string, unknown>();
  private readonly stamps = new Map<string, string>();
  private readonly unsaved = new Map<string, Write>();
  private readonly tabs = new BroadcastChannel("tablecast");
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly listener: Listener) {
    this.tabs.onmessage = () => void this.refresh();
  }

  async open(): Promise<void> {
    try {
      this.database = await Database.open();
    } catch (error) {
      this.trouble.value = troubleFrom(error);
    }
    await this.refresh();
  }

  /** Takes in what other tabs have stored. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.pull());
  }

  /**
   * Makes the change that `plan` gives. If another tab got in first, `plan` is asked again with that
   * tab's work in view. Gives a function that undoes it, but for keys that have changed again since.
   */
  change(plan: () => Change | Promise<Change>): Promise<() => Promise<boolean>> {
    return this.inTurn(async () => {
      for (;;) {
        const change = await plan();
        const before = [...change.keys()].map((key) => [key, this.values.get(key)] as const);
        if (await this.apply(change)) return () => this.undo(change, before);
        await this.pull();
      }
    });
  }

  /** Tries again to store what could not be. */
  saveAgain(): Promise<void> {
    return this.inTurn(() => this.flush());
  }

  /** Leaves a stored value alone from now on, as it has turned out to be unreadable. */
  setAside(key: string, cause: string, value = this.values.get(key)): void {
    this.damaged.value = new Map(this.damaged.value).set(key, { value, cause });
    this.show(key, undefined);
  }

  /** Gives up the damaged values for what this tab has in their place. */
  discardDamaged(): Promise<void> {
    return this.inTurn(() => {
      for (const key of this.damaged.value.keys()) this.unsaved.set(key, this.writeOf(key, this.values.get(key)));
      this.damaged.value = new Map();
      return this.flush();
    });
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async undo(change: Change, before: (readonly [string, unknown])[]): Promise<boolean> {
    let untouched = before;
    await this.change(() => {
      untouched = before.filter(([key]) => this.values.get(key) === change.get(key));
      return new Map(untouched);
    });
    return untouched.length === before.length;
  }

  private writeOf(key: string, value: unknown): Write {
    const waiting = this.unsaved.get(key);
    const replaces = waiting ? waiting.replaces : this.stamps.get(key);
    return { key, value, stamp: value === undefined ? undefined : randomId(), replaces };
  }

  private async apply(change: Change): Promise<boolean> {
    const writes = [...change].map(([key, value]) => this.writeOf(key, value));
    const free = writes.filter(({ key }) => !this.unsaved.has(key) && !this.damaged.value.has(key));
    const outcome = await this.write(free);
    if (outcome === "overtaken") return false;
    const stored = new Set(outcome === "stored" ? free : []);
    batch(() => {
      for (const write of writes) {
        if (!stored.has(write)) this.unsaved.set(write.key, write);
        this.show(write.key, write.value);
      }
      if (outcome !== "stored") this.trouble.value = outcome;
    });
    // Removing something makes room.
    if (this.trouble.value === "full" && writes.some(({ value }) => value === undefined)) await this.flush();
    return true;
  }

  /** One at a time, so that a file too large to fit does not hold back the rest. */
  private async flush(): Promise<void> {
    if (!this.database) return;
    let trouble: Trouble | undefined;
    for (const write of [...this.unsaved.values()].filter(({ key }) => !this.damaged.value.has(key))) {
      const outcome = await this.write([write]);
      if (outcome === "stored") this.unsaved.delete(write.key);
      else trouble = outcome;
    }
    this.trouble.value = trouble;
  }

  private async write(writes: Write[]): Promise<"stored" | Trouble> {
    if (writes.length === 0) return "stored";
    if (!this.database) return this.trouble.value ?? "unavailable";
    try {
      if (!(await this.database.write(writes))) return "overtaken";
    } catch (error) {
      return troubleFrom(error);
    }
    for (const write of writes) this.remember(write);
    this.tabs.postMessage("changed");
    return "stored";
  }

  private async pull(): Promise<void> {
    try {
      const items = (await this.database?.changes(this.stamps)) ?? [];
      batch(() => {
        for (const item of items) this.takeIn(item);
      });
    } catch (error) {
      this.database = undefined;
      this.trouble.value = troubleFrom(error);
    }
  }

  private takeIn(item: Item): void {
    this.remember(item);
    if (this.unsaved.has(item.key)) return;
    if (this.damaged.value.has(item.key)) {
      this.damaged.value = new Map([...this.damaged.value].filter(([key]) => key !== item.key));
    }
    try {
      this.show(item.key, item.value);
    } catch (error) {
      this.setAside(item.key, (error as Error).message, item.value);
    }
  }

  private remember({ key, stamp }: Item): void {
    if (stamp === undefined) this.stamps.delete(key);
    else this.stamps.set(key, stamp);
  }

  private show(key: string, value: unknown): void {
    this.listener(key, value);
    if (value === undefined) this.values.delete(key);
    else this.values.set(key, value);
  }
}

function troubleFrom(error: unknown): Trouble {
  const name = error instanceof Error ? error.name : "";
  if (name === "VersionError") return "newer";
  return name === "QuotaExceededError" ? "full" : "unavailable";
}
