// The parts that the benchmark calls. The peers ship no types, and ours come only with a build.

declare module "tablecast" {
  export class Library {
    constructor(files: Record<string, string>);
  }
  export class Roller {
    constructor(library: Library);
    roll(target: string): { text: string };
  }
}

declare module "rpg-table-randomizer" {
  export class RandomTable {
    constructor(table: object);
  }
  export class TableRoller {
    constructor(options: object);
    setTableKeyLookup(lookUp: (key: string) => RandomTable | undefined): void;
    getTableResultSetByKey(key: string): { niceString(): string };
  }
}

declare module "tracery-grammar" {
  const tracery: { createGrammar(rules: object): { flatten(rule: string): string; clearState(): void } };
  export default tracery;
}
