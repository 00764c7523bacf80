// The TextMate grammars that colour directives inside Markdown, JSON and YAML.

/** The directives that work in single braces. The set is closed, and a test of the program compares it with the engine's. */
const SINGLE_BRACE_WORDS =
  "table|roll|oneof|random|name|int|float|dice|distinct|chance|join|stopping|cyclic|shuffled|deck|once|notfirst|select|if|either|set|get|row|keep|pick|a|plural|count|cap|title|upper|lower";

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_-]*`;
const OPENER = { name: "punctuation.definition.template-expression.begin.tablecast" };
const CLOSER = { name: "punctuation.definition.template-expression.end.tablecast" };
const WORD = { name: "keyword.control.tablecast" };

interface Grammar {
  scopeName: string;
  injectionSelector: string;
  patterns: object[];
  repository: Record<string, object>;
}

/**
 * A directive's colour ends at `stop` at the latest, so that one which is half typed does not spill over the file.
 * `plain` is one character, or one escape, before that.
 */
function grammar(scopeName: string, selector: string, stop: string, plain: string): Grammar {
  const include = (...names: string[]): object[] => names.map((name) => ({ include: `#${name}` }));
  /** A directive in double braces, and the same in single ones if `single` has words for that. */
  const directive = (double: string, single: string | null, inside: object): object[] =>
    [
      { open: String.raw`(\{\{)\s*(${double})`, close: String.raw`\}\}` },
      ...(single ? [{ open: String.raw`(\{)(${single})`, close: String.raw`\}` }] : []),
    ].map(({ open, close }) => ({
      name: "meta.directive.tablecast",
      begin: String.raw`${open}(?=(?:${plain})*?\})`,
      end: `(${close})|(?=${stop})`,
      beginCaptures: { 1: OPENER, 2: WORD },
      endCaptures: { 1: CLOSER },
      ...inside,
    }));
  const target = { contentName: "entity.name.type.tablecast", patterns: include("nested") };
  const expression = { patterns: include("nested", "expression") };
  const text = { patterns: include("nested", "separator") };
  const [targetWord, conditionWord] = [String.raw`(?:table|distinct|name)(?=\s*:)`, "(?:if|either)(?=[ (])"];
  const directives = [
    ...directive(targetWord, targetWord, target),
    ...directive(String.raw`=|(?:let|store|\$when|\$weight|roll)(?=\s*:)`, "roll(?=:)", expression),
    ...directive(conditionWord, conditionWord, text),
    ...directive(
      String.raw`(?<=\{)${NAME}(?=:)|${NAME}(?=\s*:.*\}\})|\$${NAME}`,
      String.raw`(?:${SINGLE_BRACE_WORDS})(?=:)|float(?=\})`,
      text,
    ),
    {
      match: String.raw`(\{)(${NAME}(?:\.[\p{L}\p{N}_ -]+)+)(\})`,
      captures: { 1: OPENER, 2: { name: "variable.other.tablecast" }, 3: CLOSER },
    },
  ];
  return {
    scopeName,
    injectionSelector: selector.replaceAll(/(?=,)|$/g, " -meta.directive.tablecast"),
    patterns: [{ match: String.raw`\\\\?\{`, name: "constant.character.escape.tablecast" }, ...directives],
    repository: {
      nested: {
        patterns: [
          { match: String.raw`\\\|`, name: "keyword.operator.tablecast" },
          { match: String.raw`\\.`, name: "constant.character.escape.tablecast" },
          ...directives,
          // A game's own markup, whose closing brace must not end the directive around it.
          { begin: String.raw`\{`, end: String.raw`\}|(?=${stop})`, patterns: include("nested") },
        ],
      },
      separator: { match: "[:|]", name: "keyword.operator.tablecast" },
      expression: {
        patterns: [
          { match: String.raw`"[^"{}]*"|'[^'{}]*'`, name: "string.quoted.tablecast" },
          { match: String.raw`\b(?:not|and|or|in)\b|[-+*/%<>=:]`, name: "keyword.operator.tablecast" },
          { match: String.raw`\b(?:\d+|d[\d%])[\w%!]*`, name: "constant.numeric.tablecast" },
          { match: String.raw`\w+(?=\()`, name: "entity.name.function.tablecast" },
          { match: String.raw`[\p{L}_][\p{L}\p{N}_]*`, name: "variable.other.tablecast" },
        ],
      },
    },
  };
}

const OUTSIDE_CODE = "-markup.raw -markup.inline.raw -markup.fenced_code -meta.embedded -comment";
// In the whole document, a directive that starts a line would keep Markdown's own grammar from seeing a paragraph there.
const IN_MARKDOWN = `L:meta.paragraph.markdown ${OUTSIDE_CODE}, L:markup.table.markdown ${OUTSIDE_CODE}`;

export const GRAMMARS: Grammar[] = [
  grammar("tablecast.markdown", IN_MARKDOWN, "$", "."),
  grammar("tablecast.quoted", "L:string.quoted.double", '"|$', String.raw`[^"\\]|\\.`),
  grammar("tablecast.yaml", "L:string.unquoted, L:string.quoted.single", "$", "."),
];
