// The peers ship no types. These are the parts that the benchmark calls.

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
  const tracery: { createGrammar(rules: object): { flatten(rule: string): string } };
  export default tracery;
}
