// The tasks that help with writing.

import { complete as completeIn } from "tablecast/page";
import { recentLibrary } from "./library";

export { syntaxHelp } from "tablecast/page";

export const complete = (file: string, before: string, after: string) =>
  completeIn(recentLibrary(), file, before, after);
