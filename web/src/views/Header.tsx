import { runningActions } from "../app/notices";
import { link, route, type View } from "../app/route";
import { theme } from "../app/settings";
import { savedPage } from "../storage/saved-page";
import { HistoryButtons } from "./History";
import { Icon, type IconName } from "./parts/Icon";
import { IconButton } from "./parts/IconButton";

const TABS: [View, string, IconName][] = [
  ["play", "Play", "list"],
  ["log", "Dice & log", "d20"],
  ["write", "Write", "pen"],
  ["odds", "Odds", "chart"],
  ["files", "Files", "folder"],
];

const NEXT_THEME = { system: "light", light: "dark", dark: "system" } as const;

export function Header() {
  const next = NEXT_THEME[theme.value];
  return (
    <header class="masthead felt">
      <h1>
        <Icon name="d20" />
        Tablecast
      </h1>
      {!savedPage && (
        <nav aria-label="Views">
          {TABS.map(([view, label, icon]) => (
            <a href={link({ view })} data-tab={view} aria-current={route.value.view === view ? "page" : undefined}>
              <Icon name={icon} />
              {label}
            </a>
          ))}
        </nav>
      )}
      {runningActions.value > 0 && <p class="working delayed">Working…</p>}
      <HistoryButtons />
      <IconButton
        icon={theme.value}
        label={`Theme: ${theme.value}. Change to ${next}`}
        onClick={() => (theme.value = next)}
      />
    </header>
  );
}
