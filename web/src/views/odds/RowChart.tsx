import { formatCount, formatPercent } from "../../app/format";
import type { rowOdds } from "../../worker/odds";
import { Chance } from "../parts/Chance";
import { ShowMore } from "../parts/ShowMore";
import { Written } from "../parts/Written";

type RowOdds = ReturnType<typeof rowOdds>;

export function RowChart({ odds: { exact, margin, groups, leftOut } }: { odds: RowOdds }) {
  return (
    <>
      <p class="blurb">
        {groups.length > 0 ? "How often each row turns up in one result." : "It rolls on no table."}
        {!exact && ` Not exact: sampled, each within ${formatPercent(margin ?? 0)}.`}
        {leftOut > 0 && ` It leaves out the last ${formatCount(leftOut, "row")}.`}
      </p>
      <ShowMore items={groups} step={10}>
        {(shown) => shown.map((group) => <Group key={group[0]} group={group} />)}
      </ShowMore>
    </>
  );
}

function Group({ group: [name, rows] }: { group: RowOdds["groups"][number] }) {
  const most = Math.max(...rows.map(({ seen }) => seen));
  return (
    <ShowMore items={rows} step={30}>
      {(shown) => (
        <table class="rows outcomes">
          <thead>
            <tr>
              <th>{name}</th>
              <th class="number">Turns up</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ label, text, row, seen }) => (
              <tr>
                <td>{label ? <Written text={text} /> : <i>Row {row}</i>}</td>
                <td class="number">
                  <Chance probability={seen} most={most} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </ShowMore>
  );
}
