import { rollTyped } from "../../app/play";
import { Icon } from "../parts/Icon";
import { NotationForm } from "../parts/NotationForm";

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d100"] as const;

export function DiceTray() {
  return (
    <div class="dice">
      <div class="set">
        {DICE.map((die) => (
          <button type="button" aria-label={`Roll ${die}`} onClick={() => rollTyped(die)}>
            <Icon name={die} />
            {die}
          </button>
        ))}
      </div>
      <NotationForm class="typed" label="Dice to roll" placeholder="3d6+2, a table, or any text" onSubmit={rollTyped}>
        <button>Roll dice</button>
      </NotationForm>
    </div>
  );
}
