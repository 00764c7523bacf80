import { link, type View } from "../../app/route";
import { Icon } from "./Icon";

/** On a phone the list and what it opens take turns on the screen. */
export function Back({ view }: { view: View }) {
  return (
    <a class="back" href={link({ view })}>
      <Icon name="back" />
      All tables
    </a>
  );
}
