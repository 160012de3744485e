/** The map, wired to taps and keys, with its buttons. */

import { effect, untracked } from "@preact/signals";
import L from "leaflet";
import { render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { gaze, whereTheActionIs } from "../model/attention";
import { hexAt } from "../model/hexes";
import { composed, pointed, tapped } from "../model/selection";
import { game, overlay, pane, sheetSize } from "../model/store";
import { tapHex } from "../model/taps";
import { hexesIn } from "../model/verbs";
import { IconButton } from "../widgets/buttons";
import { Camera } from "./camera";
import { Drawing } from "./Drawing";
import { cursor, KEYS, onMapKey, placeCursor } from "./keys";
import { UNIT } from "./shapes";

function mount(container: HTMLElement): Camera {
  const camera = new Camera(container, game.value, gaze.value?.hexes ?? whereTheActionIs());
  const { map } = camera;
  const svg = L.SVG.create("svg");
  const [[left, top], [right, bottom]] = [game.value.corner ?? [0, 0], game.value.size];
  svg.setAttribute("viewBox", [left, top, right - left, bottom - top].map((length) => length * UNIT).join(" "));
  svg.setAttribute("preserveAspectRatio", "none");
  svg.setAttribute("aria-hidden", "true");
  L.svgOverlay(svg, camera.whole, { className: "drawing" }).addTo(map);
  render(<Drawing />, svg);

  map.on("click", ({ latlng }) => {
    const hex = hexAt([latlng.lng, latlng.lat]);
    cursor.value = null;
    if (hex) tapHex(hex);
  });
  container.addEventListener("pointermove", (event) => {
    const { lng, lat } = map.mouseEventToLatLng(event);
    if (event.pointerType === "mouse") pointed.value = hexAt([lng, lat]);
  });
  container.addEventListener("pointerleave", () => {
    pointed.value = null;
  });
  container.addEventListener("keydown", (event) => {
    onMapKey(event, camera);
    if (event.defaultPrevented) container.dataset.learnt = "";
  });
  container.addEventListener("focus", () => container.matches(":focus-visible") && placeCursor(camera));

  // The sheet takes its room from the map, which stays still unless the selection would be lost.
  new ResizeObserver(() => {
    map.invalidateSize({ pan: false });
    const hex = (composed.value && hexesIn(composed.value.order).at(-1)) ?? tapped.value;
    if (hex && sheetSize.value !== "shut") camera.closeIn(hex);
  }).observe(container);
  effect(() => {
    const hex = tapped.value;
    if (hex) untracked(() => camera.closeIn(hex));
  });
  effect(() => {
    const wanted = gaze.value;
    if (!wanted) return;
    const timer = setTimeout(() => camera.follow(wanted), 50);
    return () => clearTimeout(timer);
  });
  return camera;
}

export function MapView() {
  const container = useRef<HTMLDivElement>(null);
  const [camera, setCamera] = useState<Camera>();
  useEffect(() => setCamera(mount(container.current as HTMLElement)), []);
  const showWhole = () => {
    sheetSize.value = "shut";
    requestAnimationFrame(() => {
      camera?.map.invalidateSize({ pan: false });
      camera?.showWhole();
    });
  };
  const toggleOverlays = () => {
    pane.value = pane.value === "overlays" ? "play" : "overlays";
  };
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the map takes the arrow keys */}
      <div ref={container} class="map" role="application" aria-label="Map" aria-describedby="keys" tabIndex={0} />
      <p id="keys" class="keys">
        {KEYS}
      </p>
      <div class="map-buttons">
        <IconButton icon="whole" label="Whole front" onClick={showWhole} />
        <IconButton icon="layers" label="Overlays" pressed={Boolean(overlay.value)} onClick={toggleOverlays} />
        <span class="zoom">
          <IconButton icon="plus" label="Zoom in" onClick={() => camera?.map.zoomIn()} />
          <IconButton icon="minus" label="Zoom out" onClick={() => camera?.map.zoomOut()} />
        </span>
      </div>
    </>
  );
}
