import { link, type View } from "../../app/route";
import { Icon } from "./Icon";

/** A link back to the list of tables. A phone shows either the list or the open table, never both. */
export function BackLink({ view }: { view: View }) {
  return (
    <a class="back" href={link({ view })}>
      <Icon name="back" />
      All tables
    </a>
  );
}
