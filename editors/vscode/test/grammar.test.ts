// Runs the grammars in the tokenizer that VS Code uses, inside small stand-ins for its Markdown and JSON grammars.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { GRAMMARS } from "../build/grammar.js";

const HOSTS = [
  {
    scopeName: "text.html.markdown",
    patterns: [
      {
        name: "meta.paragraph.markdown",
        begin: "^(?=.)",
        end: "$",
        patterns: [{ name: "markup.inline.raw", match: "`.*?`" }],
      },
    ],
  },
  {
    scopeName: "source.json",
    patterns: [{ name: "string.quoted.double", begin: '"', end: '"', patterns: [{ match: String.raw`\\.` }] }],
  },
];

await oniguruma.loadWASM(await readFile("node_modules/vscode-oniguruma/release/onig.wasm"));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  getInjections: (scope) => [scope === "source.json" ? "tablecast.quoted" : "tablecast.markdown"],
  loadGrammar(scope) {
    const grammar = [...HOSTS, ...GRAMMARS].find(({ scopeName }) => scopeName === scope);
    return Promise.resolve(textmate.parseRawGrammar(JSON.stringify(grammar), "grammar.json"));
  },
});

/** Returns the line with the kind of each coloured part before it, and checks that nothing stays open after it. */
async function coloured(host: string, line: string): Promise<string> {
  const grammar = await registry.loadGrammar(host);
  assert(grammar);
  const { tokens, ruleStack } = grammar.tokenizeLine(line, null);
  assert.equal(ruleStack.depth, 1, `${line} spills into the next line`);
  const parts = tokens.map(({ startIndex, endIndex, scopes }) => {
    const kind = /^(?!meta|punctuation|keyword\.operator)(\w+)\..*tablecast$/.exec(scopes.at(-1) ?? "")?.[1];
    return kind ? `<${kind} ${line.slice(startIndex, endIndex)}>` : line.slice(startIndex, endIndex);
  });
  return parts.join("");
}

const CASES: [host: string, expected: string][] = [
  ["text.html.markdown", "a {<keyword cap>:old {<keyword table><entity :gems>}} b"],
  ["text.html.markdown", "{{<keyword => <entity max>(<constant 2d6>, <variable é>)}} x"],
  ["text.html.markdown", "{<keyword oneof>:{b:x}|{<variable gem.value>}} {{<keyword $once>}}"],
  ["text.html.markdown", "{<keyword if> a>1:b} {{<keyword each>:x in xs:y}}"],
  ["text.html.markdown", String.raw`{b:bold} {{ name }} {let:x:1} <constant \{>roll:d6} ${"`{roll:d6}`"}`],
  ["text.html.markdown", "{<keyword float>} starts the line `{roll:d6}`"],
  ["text.html.markdown", "{table:half typed"],
  ["source.json", '{"table": ["{<keyword roll>:<constant d6>}", "{table:half"]}'],
  ["source.json", '["{<keyword cap>:{<keyword float>}", "plain}"]'],
];

for (const [host, expected] of CASES) {
  const line = expected.replaceAll(/<\w+ (.*?)>/g, "$1");
  await test(line, async () => {
    assert.equal(await coloured(host, line), expected);
  });
}
