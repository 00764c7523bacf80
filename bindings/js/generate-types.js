// Writes the result types of the C# and Lua bindings from those in src/data.ts. With --check, it only compares.

import { readFileSync, writeFileSync } from "node:fs";

import ts from "typescript";

/** The types that those bindings return. The types of their properties come too. */
const RETURNED = ["OutcomeData", "RecordData", "TableInfo", "ShownTable", "Odds"];

/** `Input` would clash with a class in both Unity and Godot. */
const RENAMED = { OutcomeData: "Outcome", RecordData: "RolledRecord", Input: "TableInput", Caption: "FieldCaption" };

/** For each of TypeScript's simple types: its name in Lua, its name in C#, and the C# function that reads it. */
const SIMPLE = {
  string: { lua: "string", csharp: "string", read: "Json.Text" },
  boolean: { lua: "boolean", csharp: "bool", read: "Json.Truth" },
  number: { lua: "number", csharp: "double", read: "Json.Number" },
  Integer: { lua: "integer", csharp: "long", read: "Json.Integer" },
  Fields: { lua: "table<string, any>", csharp: "IReadOnlyDictionary<string, object>", read: "Json.Fields" },
};

const NOTICE = "bindings/js/generate-types.js writes this file from data.ts.";

/**
 * @typedef {{ name: string, doc: string, type: string, isList: boolean, isOptional: boolean }} Property
 * @typedef {{ name: string, doc: string, properties: Property[] }} Type
 */

/** @returns {Type[]} */
function readTypes() {
  const text = readFileSync(new URL("src/data.ts", import.meta.url), "utf8");
  const declared = ts.createSourceFile("data.ts", text, ts.ScriptTarget.Latest, true).statements;
  const [names, types] = [new Set(RETURNED), []];
  for (const name of names) {
    const declaration = declared.find((it) => ts.isInterfaceDeclaration(it) && it.name.text === name);
    if (!declaration) throw new Error(`data.ts has a type that cannot be generated: ${name}`);
    const properties = declaration.members.map(readProperty);
    for (const { type } of properties) if (!(type in SIMPLE)) names.add(type);
    types.push({ name: typeName(name), doc: docOf(declaration), properties });
  }
  return types;
}

/** @returns {Property} */
function readProperty(/** @type {ts.PropertySignature} */ member) {
  const written = member.type.getText();
  const type = written.replace(/( \| null|\[\])$/, "");
  return {
    name: member.name.getText(),
    doc: docOf(member),
    type: type.startsWith('"') ? "string" : type === "true" ? "boolean" : type,
    isList: written.endsWith("[]"),
    isOptional: Boolean(member.questionToken) || written.endsWith("null"),
  };
}

const docOf = (/** @type {ts.Node} */ node) => ts.getTextOfJSDocComment(node.jsDoc?.[0].comment) ?? "";
const typeName = (/** @type {string} */ name) => RENAMED[name] ?? name;
const snakeCase = (/** @type {string} */ name) => name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
const pascalCase = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1);

function luaClass(/** @type {Type} */ { name, doc, properties }) {
  const field = ({ name, doc, type, isList, isOptional }) => {
    const written = (SIMPLE[type]?.lua ?? `tablecast.${typeName(type)}`) + (isList ? "[]" : "");
    return `---@field ${snakeCase(name)}${isOptional ? "?" : ""} ${written} ${doc}`.trimEnd();
  };
  return [...(doc ? [`--- ${doc}`] : []), `---@class tablecast.${name}`, ...properties.map(field)].join("\n");
}

/** Returns a property's type and the expression that reads it. A missing list, map or boolean is empty or false. */
function csharpProperty(/** @type {Property} */ { name, type, isList, isOptional }) {
  const { csharp, read } = SIMPLE[type] ?? { csharp: typeName(type), read: `new ${typeName(type)}` };
  const json = `Json.Get(json, "${snakeCase(name)}")`;
  if (isList) return [`IReadOnlyList<${csharp}>`, `Json.List(${json}, it => ${read}(it))`];
  if (!isOptional || type === "Fields" || type === "boolean") return [csharp, `${read}(${json})`];
  return [`${csharp}?`, `${json} is object @${name} ? ${read}(@${name}) : (${csharp}?)null`];
}

function csharpClass(/** @type {Type} */ { name, doc, properties }) {
  const summary = (text) => (text ? [`/// <summary>${text.replace(/`(.*?)`/g, "<c>$1</c>")}</summary>`] : []);
  const indent = (lines) => lines.map((line) => line && `    ${line}`);
  const declare = (it) => ["", ...summary(it.doc), `public ${csharpProperty(it)[0]} ${pascalCase(it.name)} { get; }`];
  const assignments = properties.map((it) => `${pascalCase(it.name)} = ${csharpProperty(it)[1]};`);
  const members = [`internal ${name}(object? json)`, "{", ...indent(assignments), "}", ...properties.flatMap(declare)];
  return indent([...summary(doc), `public sealed partial class ${name}`, "{", ...indent(members), "}"]).join("\n");
}

const types = readTypes();
const files = {
  "../lua/tablecast.d.lua": `---@meta _\n-- ${NOTICE}\n\n${types.map(luaClass).join("\n\n")}\n`,
  "../csharp/package/Runtime/Results.g.cs":
    `// ${NOTICE}\n#nullable enable\nusing System.Collections.Generic;\n\n` +
    `namespace Tablecast\n{\n${types.map(csharpClass).join("\n\n")}\n}\n`,
};
for (const [name, text] of Object.entries(files)) {
  const path = new URL(name, import.meta.url);
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) throw new Error(`${name} is out of date: run generate-types.js`);
}
