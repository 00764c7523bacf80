// This tab's in-memory copy of the database. A change that cannot be saved stays in memory, so the page keeps working.

import { batch, signal } from "@preact/signals";
import { Database, type Item, type Write } from "./database";
import { randomId } from "./ids";

/** New values by key; undefined removes a key. */
export type Change = ReadonlyMap<string, unknown>;

/**
 * Why changes are not being saved. `newer`: the database belongs to a later release. `conflict`: another tab has
 * changed a value that this tab had yet to save.
 */
export type StorageProblem = "unavailable" | "newer" | "full" | "conflict";

/** Receives a key's new value, and throws if the value is damaged. */
type Listener = (key: string, value: unknown) => void;

export class Store {
  readonly problem = signal<StorageProblem | undefined>(undefined);
  /** Stored values that cannot be read. They are not replaced until the user says so. */
  readonly damaged = signal<ReadonlyMap<string, { value: unknown; cause: string }>>(new Map());

  private database: Database | undefined;
  private readonly values = new Map<string, unknown>();
  private readonly stamps = new Map<string, string>();
  private readonly unsaved = new Map<string, Write>();
  private readonly channel: BroadcastChannel;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly name: string,
    private readonly listener: Listener,
  ) {
    this.channel = new BroadcastChannel(name);
    this.channel.onmessage = () => void this.refresh();
  }

  async open(): Promise<void> {
    try {
      this.database = await Database.open(this.name);
    } catch (error) {
      this.problem.value = problemFrom(error);
    }
    await this.refresh();
  }

  /** Loads the changes that other tabs have saved. */
  refresh(): Promise<void> {
    return this.enqueue(() => this.pull());
  }

  get(key: string): unknown {
    return this.values.get(key);
  }

  /**
   * Applies the change that `plan` returns. If another tab wrote one of the keys first, that tab's changes are loaded
   * and `plan` is called again. `onApplied` is told the old and the new values, before any later change is planned.
   */
  change(plan: () => Change | Promise<Change>, onApplied?: (before: Change, after: Change) => void): Promise<void> {
    return this.enqueue(async () => {
      for (;;) {
        const change = await plan();
        const before = new Map([...change.keys()].map((key) => [key, this.values.get(key)]));
        if (await this.apply(change)) return onApplied?.(before, change);
        await this.pull();
      }
    });
  }

  /** Tries again to save the changes that are only in memory. */
  saveAgain(): Promise<void> {
    return this.enqueue(() => this.flush());
  }

  /** Marks a stored value as unreadable. The page treats it as absent, but does not overwrite it. */
  markDamaged(key: string, cause: string, value = this.values.get(key)): void {
    this.damaged.value = new Map(this.damaged.value).set(key, { value, cause });
    this.setInMemory(key, undefined);
  }

  /** Overwrites the damaged values with what this tab has in memory for their keys. */
  discardDamaged(): Promise<void> {
    return this.enqueue(() => {
      for (const key of this.damaged.value.keys()) this.unsaved.set(key, this.writeOf(key, this.values.get(key)));
      this.damaged.value = new Map();
      return this.flush();
    });
  }

  /** Runs `work` after all the work queued before it has finished. */
  private enqueue<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private writeOf(key: string, value: unknown): Write {
    const waiting = this.unsaved.get(key);
    const replaces = waiting ? waiting.replaces : this.stamps.get(key);
    return { key, value, stamp: value === undefined ? undefined : randomId(), replaces };
  }

  private async apply(change: Change): Promise<boolean> {
    const writes = [...change].map(([key, value]) => this.writeOf(key, value));
    const writable = writes.filter(({ key }) => !this.unsaved.has(key) && !this.damaged.value.has(key));
    const outcome = await this.write(writable);
    if (outcome === "conflict") return false;
    const stored = new Set(outcome === "stored" ? writable : []);
    batch(() => {
      for (const write of writes) {
        if (!stored.has(write)) this.unsaved.set(write.key, write);
        this.setInMemory(write.key, write.value);
      }
      if (outcome !== "stored") this.problem.value = outcome;
    });
    // A removal may have made room for the unsaved changes.
    if (this.problem.value === "full" && writes.some(({ value }) => value === undefined)) await this.flush();
    return true;
  }

  /** Saves the unsaved changes one at a time, so that a file too large to fit does not hold back the rest. */
  private async flush(): Promise<void> {
    if (!this.database) return;
    let problem: StorageProblem | undefined;
    for (const write of [...this.unsaved.values()].filter(({ key }) => !this.damaged.value.has(key))) {
      const outcome = await this.write([write]);
      if (outcome === "stored") this.unsaved.delete(write.key);
      else problem = outcome;
    }
    this.problem.value = problem;
  }

  private async write(writes: Write[]): Promise<"stored" | StorageProblem> {
    if (writes.length === 0) return "stored";
    if (!this.database) return this.problem.value ?? "unavailable";
    try {
      if (!(await this.database.write(writes))) return "conflict";
    } catch (error) {
      return problemFrom(error);
    }
    for (const write of writes) this.rememberStamp(write);
    this.channel.postMessage("changed");
    return "stored";
  }

  private async pull(): Promise<void> {
    try {
      const items = (await this.database?.changes(this.stamps)) ?? [];
      batch(() => {
        for (const item of items) this.receive(item);
      });
    } catch (error) {
      this.database = undefined;
      this.problem.value = problemFrom(error);
    }
  }

  private receive(item: Item): void {
    this.rememberStamp(item);
    if (this.unsaved.has(item.key)) return;
    if (this.damaged.value.has(item.key)) {
      this.damaged.value = new Map([...this.damaged.value].filter(([key]) => key !== item.key));
    }
    try {
      this.setInMemory(item.key, item.value);
    } catch (error) {
      this.markDamaged(item.key, (error as Error).message, item.value);
    }
  }

  private rememberStamp({ key, stamp }: Item): void {
    if (stamp === undefined) this.stamps.delete(key);
    else this.stamps.set(key, stamp);
  }

  private setInMemory(key: string, value: unknown): void {
    this.listener(key, value);
    if (value === undefined) this.values.delete(key);
    else this.values.set(key, value);
  }
}

function problemFrom(error: unknown): StorageProblem {
  const name = error instanceof Error ? error.name : "";
  if (name === "VersionError") return "newer";
  return name === "QuotaExceededError" ? "full" : "unavailable";
}
