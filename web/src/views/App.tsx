import { route } from "../app/route";
import { DropZone } from "./files/DropZone";
import { FilesView } from "./files/FilesView";
import { PasteDialog } from "./files/PasteDialog";
import { Header } from "./Header";
import { Announcer, Toast } from "./Notices";
import { OddsView } from "./odds/OddsView";
import { LatestResult } from "./log/LatestResult";
import { PlayView } from "./play/PlayView";
import { StorageAlerts } from "./StorageAlerts";
import { WriteView } from "./write/WriteView";

const VIEWS = { play: PlayView, log: PlayView, write: WriteView, odds: OddsView, files: FilesView };

export function App() {
  const { view, item } = route.value;
  const View = VIEWS[view];
  return (
    <div class="app" data-view={view} data-open={item !== undefined}>
      <Header />
      <StorageAlerts />
      <main>
        <View />
      </main>
      {view === "play" && <LatestResult />}
      <Toast />
      <Announcer />
      <DropZone />
      <PasteDialog />
    </div>
  );
}
