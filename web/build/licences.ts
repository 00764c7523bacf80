// The licence notices of everything inside the page: npm packages, and the crates in the engine.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

const ENGINE = "../bindings/js/engine/Cargo.toml";

interface Dependency {
  name: string;
  license: string | null;
  folder: string;
}

interface Crate extends Omit<Dependency, "folder"> {
  version: string;
  source: string | null;
  manifest_path: string;
}

/** Returns the notices as text. `inputs` are the bundled files' paths. Dependencies with the same notice share it. */
export function licences(inputs: string[]): string {
  const byNotice = new Map<string, string[]>();
  for (const dependency of [...packages(inputs), ...crates()]) {
    const text = notice(dependency);
    byNotice.set(text, [...(byNotice.get(text) ?? []), dependency.name]);
  }
  const notices = [...byNotice].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`);
  return ["Tablecast is under the licences MIT OR Apache-2.0. This page also holds:", ...notices].join("\n\n");
}

function packages(inputs: string[]): Dependency[] {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const about = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Dependency;
  return [...folders].sort().map((folder) => ({ ...about(folder), folder }));
}

function crates(): Dependency[] {
  const cargo = (...words: string[]) =>
    execFileSync("cargo", [...words, "--manifest-path", ENGINE], { encoding: "utf8", maxBuffer: 2 ** 28 });
  const target = "wasm32-unknown-unknown";
  const tree = cargo("tree", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none");
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const all = JSON.parse(cargo("metadata", "--format-version", "1", "--filter-platform", target)) as {
    packages: Crate[];
  };
  return all.packages
    .filter(({ name, version, source }) => source !== null && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
}

function notice({ folder, license }: Dependency): string {
  const isNotice = (name: string) =>
    /^(licen[cs]e|copying|copyright|notice)/i.test(name) && statSync(join(folder, name)).isFile();
  const files = readdirSync(folder).filter(isNotice).sort();
  // Where there is a choice we take MIT, so the long Apache text is not needed.
  const wanted = files.some((name) => /mit/i.test(name)) ? files.filter((name) => !/apache/i.test(name)) : files;
  const texts = wanted.map((name) => readFileSync(join(folder, name), "utf8").trim());
  return texts.join("\n\n") || `Licence: ${license}`;
}
