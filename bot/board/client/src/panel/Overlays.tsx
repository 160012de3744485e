/** Choosing an overlay, and its key. */

import { useEffect } from "preact/hooks";
import { complain } from "../model/notices";
import { overlay, overlayName, overlays, pane, past } from "../model/store";
import { fetchOverlays } from "../model/syncing";
import { sideName } from "../model/verbs";
import { IconButton } from "../widgets/buttons";
import { Item } from "../widgets/lists";

function choose(name: string): void {
  overlayName.value = name;
  pane.value = "play";
}

export function Overlays() {
  useEffect(() => void fetchOverlays().catch(complain), []);
  if (past.value) return <p>Overlays show the present. Go back to now to see them.</p>;
  return (
    <ul class="entries" aria-label="Overlays">
      {[...overlays.value, { name: "", help: "Only the map and its counters" }].map(({ name, help }) => (
        <Item
          key={name}
          name={name || "None"}
          help={help}
          pressed={name === overlayName.value}
          onClick={() => choose(name)}
        />
      ))}
    </ul>
  );
}

export function OverlayKey() {
  if (!overlay.value) return null;
  const { name, help, shades } = overlay.value;
  return (
    <section class="key" aria-label="Key">
      <div>
        <b>{name}</b>
        {[...new Set(shades.flatMap((shade) => shade.side ?? []))].map((side) => (
          <span key={side} class={`swatch ${side}`}>
            {sideName(side)}
          </span>
        ))}
        <p>{help}</p>
      </div>
      <IconButton icon="close" label="Hide the overlay" onClick={() => choose("")} />
    </section>
  );
}
