/** The page: the board, or why there is none. */

import { useEffect } from "preact/hooks";
import { MapView } from "./map/MapView";
import { notice, spoken } from "./model/notices";
import { pending } from "./model/selection";
import { game, isLaidOut, isOffline, past, sand, shutOut, state } from "./model/store";
import { isSending } from "./model/syncing";
import { Header } from "./panel/Header";
import { OverlayKey } from "./panel/Overlays";
import { SandBanner } from "./panel/SandTools";
import { Sheet } from "./panel/Sheet";
import { IconButton } from "./widgets/buttons";
import { Icon } from "./widgets/Icon";
import { Lines } from "./widgets/lists";

const SHUT_OUT: Record<string, string> = { link: "You need a new link", closed: "Your access has ended" };

function Cover({ title, lines }: { title: string; lines: string[] }) {
  return (
    <main class="cover">
      <Icon name="hex" />
      <h1>{title}</h1>
      <Lines lines={lines} />
    </main>
  );
}

function Notices() {
  const shown = notice.value;
  const isLong = (shown?.lines.length ?? 0) > 2;
  const hide = () => {
    notice.value = null;
  };
  useEffect(() => {
    if (isLong) return;
    const timer = setTimeout(hide, 2500 + 45 * (shown?.lines.join("").length ?? 0));
    return () => clearTimeout(timer);
  }, [shown]);
  const held = isSending.value ? " Your order is kept, and will be sent once." : "";
  return (
    <div class="notices" role="alert">
      {isOffline.value && <p class="notice offline">Connection lost. Trying again…{held}</p>}
      {shown && (
        <div class={`notice ${shown.tone}`}>
          <Lines lines={shown.lines} />
          {isLong && <IconButton icon="close" label="Dismiss" onClick={hide} />}
        </div>
      )}
    </div>
  );
}

function Board() {
  useEffect(() => {
    const { style } = document.documentElement;
    for (const [side, colour] of Object.entries(game.value.colours)) style.setProperty(`--${side}`, colour);
    for (const [side, { ink, line }] of Object.entries(game.value.sides ?? {})) {
      style.setProperty(`--${side}-ink`, ink);
      style.setProperty(`--${side}-line`, line);
    }
  }, []);
  const mode = sand.value ? "sand" : past.value ? "past" : "";
  return (
    <div
      class={`board ${mode} ${state.value.seat?.side ?? ""}`}
      data-step={state.value.step}
      data-busy={pending.value > 0}
    >
      <Header />
      <main class="stage">
        <SandBanner />
        <div class="view">
          <MapView />
          <OverlayKey />
          <Notices />
        </div>
        <p class="unseen" aria-live="polite">
          {spoken.value}
        </p>
      </main>
      <Sheet />
    </div>
  );
}

export function App() {
  if (shutOut.value) {
    const { code, message } = shutOut.value;
    return (
      <Cover
        title={SHUT_OUT[code] ?? "The board cannot open"}
        lines={[message, "The game itself is safe, and goes on in its thread."]}
      />
    );
  }
  if (isLaidOut.value) return <Board />;
  return (
    <Cover title="Laying out the board" lines={isOffline.value ? ["The server is not answering. Trying again…"] : []} />
  );
}
