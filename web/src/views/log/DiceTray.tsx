import { useState } from "preact/hooks";
import { roll } from "../../app/play";
import { submitting } from "../parts/hooks";
import { Icon } from "../parts/Icon";

const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "d100"] as const;

const rollDice = (dice: string) => roll(dice, { how: "roll", target: dice });

export function DiceTray() {
  const [typed, setTyped] = useState("");
  return (
    <form class="dice" onSubmit={submitting(() => rollDice(typed.trim()))}>
      <div class="set">
        {DICE.map((die) => (
          <button type="button" aria-label={`Roll ${die}`} onClick={() => rollDice(die)}>
            <Icon name={die} />
            {die}
          </button>
        ))}
      </div>
      <input
        aria-label="Dice to roll"
        placeholder="3d6+2, 4d6kh3, d66…"
        required
        autoCapitalize="off"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <button>Roll dice</button>
    </form>
  );
}
