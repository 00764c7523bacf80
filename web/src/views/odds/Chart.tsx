import { formatCount, formatNumber, formatPercent } from "../../app/format";
import type { DisplayOdds } from "../../worker/odds";
import { Chance } from "../parts/Chance";
import { ShowMore } from "../parts/ShowMore";
import { Message } from "../parts/Message";
import { Histogram } from "./Histogram";

export function Chart({ odds }: { odds: DisplayOdds }) {
  const { outcomes, dice } = odds;
  const most = outcomes.reduce((most, { probability }) => Math.max(most, probability), 0);
  return (
    <>
      <p class="blurb">{summary(odds)}</p>
      {odds.warnings.map((warning) => (
        <p class="caution">
          <Message text={warning} />
        </p>
      ))}
      {dice && (
        <dl class="figures">
          <Statistic name="Mean" value={formatNumber(dice.mean)} />
          <Statistic name="Spread" value={`±${formatNumber(dice.spread)}`} />
          <Statistic name="Lowest" value={outcomes[0]?.text} />
          <Statistic name={dice.isComplete ? "Highest" : "Highest found"} value={String(dice.columns.at(-1)?.to)} />
        </dl>
      )}
      {dice && <Histogram columns={dice.columns} />}
      <ShowMore items={outcomes} step={100}>
        {(shown) => (
          <table class={dice ? "rows outcomes totals" : "rows outcomes"}>
            <thead>
              <tr>
                <th class={dice && "range"}>{dice ? "Total" : "Result"}</th>
                <th class="number">Chance</th>
                {dice && <th class="number">At least</th>}
              </tr>
            </thead>
            <tbody>
              {shown.map(({ text, probability, chance, atLeast }) => (
                <tr>
                  <td class={dice && "range"}>{text || <i>Nothing</i>}</td>
                  <td class="number">
                    <Chance probability={probability} most={most} fraction={chance} />
                  </td>
                  {dice && <td class="number">{formatPercent(atLeast ?? 0)}</td>}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </ShowMore>
    </>
  );
}

function Statistic({ name, value }: { name: string; value: string | undefined }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function summary({ exact, margin, outcomes, found, rest, dice }: DisplayOdds): string {
  const what = formatCount(found, dice ? "total" : "result");
  const sentences = [
    exact ? `Exact odds of ${what}.` : `Not exact: ${what} by sampling, each within ${formatPercent(margin ?? 0)}.`,
    found > outcomes.length && `The first ${formatNumber(outcomes.length)} are listed.`,
    rest > 0 && `Others, not listed, come up ${formatPercent(rest)} of the time.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
