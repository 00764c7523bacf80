import { signal } from "@preact/signals";
import { go } from "../../app/route";

interface Position {
  file: string | null;
  line: number;
  column?: number;
}

/** Where the editor should put the cursor, once it has opened that file. */
export const requestedPosition = signal<Position | undefined>(undefined);

export function openAt(position: Position): void {
  requestedPosition.value = position;
  go({ view: "write", item: position.file ?? undefined });
}
