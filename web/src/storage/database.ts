// IndexedDB as a key-value map that several tabs share, with optimistic locking. Each value has a stamp, a random id
// that is new at every write. A write names the stamp that it replaces, so no tab can overwrite what it has not seen.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

/** The version of the stored data's format. The browser refuses to open a database that has a higher version. */
const VERSION = 1;

interface Schema extends DBSchema {
  stamps: { key: string; value: string };
  values: { key: string; value: unknown };
}

/** A key's value and stamp, both undefined where the key is absent. */
export interface Item {
  key: string;
  value: unknown;
  stamp: string | undefined;
}

export interface Write extends Item {
  replaces: string | undefined;
}

export class Database {
  private constructor(private readonly db: IDBPDatabase<Schema>) {}

  static async open(name: string): Promise<Database> {
    const db: IDBPDatabase<Schema> = await openDB<Schema>(name, VERSION, {
      upgrade(fresh) {
        fresh.createObjectStore("stamps");
        fresh.createObjectStore("values");
      },
      // A later release in another tab cannot upgrade the database until this connection is closed.
      blocking: () => {
        db.close();
      },
    });
    return new Database(db);
  }

  /** Returns the items that were added, changed or removed, compared with the `known` stamp of each key. */
  async changes(known: ReadonlyMap<string, string>): Promise<Item[]> {
    const transaction = this.db.transaction(["stamps", "values"]);
    const [stamps, values] = [transaction.objectStore("stamps"), transaction.objectStore("values")];
    const [keys, found] = await Promise.all([stamps.getAllKeys(), stamps.getAll()]);
    const stored = new Map(keys.map((key, at) => [key, found[at]]));
    const changed = [...new Set([...keys, ...known.keys()])].filter((key) => stored.get(key) !== known.get(key));
    return Promise.all(changed.map(async (key) => ({ key, stamp: stored.get(key), value: await values.get(key) })));
  }

  /** Makes all the writes atomically. If another tab has changed one of the keys, makes none and returns false. */
  async write(writes: readonly Write[]): Promise<boolean> {
    const transaction = this.db.transaction(["stamps", "values"], "readwrite");
    const [stamps, values] = [transaction.objectStore("stamps"), transaction.objectStore("values")];
    const put = ({ key, value, stamp }: Item): Promise<unknown>[] =>
      stamp === undefined ? [values.delete(key), stamps.delete(key)] : [values.put(value, key), stamps.put(stamp, key)];
    const putIfUnchanged = async () => {
      const found = await Promise.all(writes.map(({ key }) => stamps.get(key)));
      if (writes.some(({ replaces }, at) => replaces !== found[at])) return false;
      await Promise.all(writes.flatMap(put));
      return true;
    };
    const [written] = await Promise.all([putIfUnchanged(), transaction.done]);
    return written;
  }
}
