import { signal } from "@preact/signals";
import { go } from "../../app/route";

interface Place {
  file: string | null;
  line: number;
  column?: number;
}

/** Where the editor should put the cursor, once it has that file. */
export const wantedPlace = signal<Place | undefined>(undefined);

export function openAt(place: Place): void {
  wantedPlace.value = place;
  go({ view: "write", item: place.file ?? undefined });
}
