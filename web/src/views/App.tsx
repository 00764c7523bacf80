import { route } from "../app/route";
import { savedPage } from "../storage/saved-page";
import { DropZone } from "./files/DropZone";
import { FilesView } from "./files/FilesView";
import { Header } from "./Header";
import { LatestResult } from "./log/LatestResult";
import { Announcer, Toast } from "./Notices";
import { OddsView } from "./odds/OddsView";
import { dialog } from "./parts/Dialog";
import { PlayView } from "./play/PlayView";
import { Shortcuts } from "./play/Shortcuts";
import { SavedPageView } from "./SavedPageView";
import { StorageAlerts } from "./StorageAlerts";
import { WriteView } from "./write/WriteView";

const VIEWS = { play: PlayView, log: PlayView, write: WriteView, odds: OddsView, files: FilesView };

export function App() {
  const { item } = route.value;
  const view = savedPage ? undefined : route.value.view;
  const View = VIEWS[view ?? "play"];
  return (
    <div class="app" data-view={view} data-open={view && item !== undefined}>
      <Header />
      <StorageAlerts />
      {View === PlayView && !savedPage && <Shortcuts />}
      <main>
        {savedPage ? <SavedPageView tableKey={savedPage.aim.key} /> : <View />}
        {view === "play" && <LatestResult />}
      </main>
      <Toast />
      <Announcer />
      {!savedPage && <DropZone />}
      {dialog.value}
    </div>
  );
}
