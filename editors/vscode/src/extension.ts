// Starts `tablecast lsp`, which does all the work.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, window, workspace, type ExtensionContext, type LogOutputChannel } from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";

const LANGUAGES = ["markdown", "json", "jsonc", "yaml", "plaintext", "html", "csv", "tsv"];

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = window.createOutputChannel("Tablecast", { log: true });
  // Restarts wait for each other, so that two quick changes of a setting cannot leave two servers running.
  let started = start(log);
  const restart = (): Promise<void> => (started = started.then(deactivate).then(() => start(log)));
  context.subscriptions.push(
    log,
    commands.registerCommand("tablecast.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("tablecast") && restart()),
  );
  await started;
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  // A server that has already died cannot be stopped, and need not be.
  await running?.dispose().catch(() => undefined);
}

async function start(log: LogOutputChannel): Promise<void> {
  const settings = workspace.getConfiguration("tablecast");
  const command = settings.get<string>("program", "") || "tablecast";
  const args = ["lsp", ...settings.get<string[]>("otherTables", []).map((path) => `--file=${path}`)];
  const options = { cwd: workspace.workspaceFolders?.[0]?.uri.fsPath };
  try {
    // The client's own messages about a missing or an old program are many, and do not say what to do.
    await promisify(execFile)(command, ["lsp", "--help"], options);
    const documentSelector = LANGUAGES.map((language) => ({ scheme: "file", language }));
    const clientOptions = { documentSelector, middleware, outputChannel: log };
    client = new LanguageClient("tablecast", "Tablecast", { command, args, options }, clientOptions);
    await client.start();
  } catch (error) {
    log.error(String(error));
    void offerSetting(command);
  }
}

async function offerSetting(command: string): Promise<void> {
  const message = `Tablecast cannot run "${command} lsp". Install or update the program, or give its full path.`;
  if (await window.showWarningMessage(message, "Open the setting")) {
    await commands.executeCommand("workbench.action.openSettings", "tablecast.program");
  }
}

const middleware: Middleware = {
  // After an item such as `table:`, the list of tables opens by itself.
  async provideCompletionItem(document, position, context, token, next) {
    const found = await next(document, position, context, token);
    for (const item of Array.isArray(found) ? found : (found?.items ?? [])) {
      if (typeof item.insertText === "string" && /[:.(]$/.test(item.insertText)) {
        item.command = { title: "Suggest", command: "editor.action.triggerSuggest" };
      }
    }
    return found;
  },
};
