/** The Leaflet map: its tiles, and where it looks. */

import { signal } from "@preact/signals";
import L from "leaflet";
import type { Gaze } from "../model/attention";
import { centre, type Point, thickest } from "../model/hexes";
import { prefersStillness } from "../model/timeline";
import type { Table } from "../protocol";

export interface Viewport {
  bounds: L.LatLngBounds;
  /** CSS pixels to a hex. */
  hexWidth: number;
}

export const viewport = signal<Viewport | null>(null);

/** Pixels of art to a CSS pixel. Finer screens than this gain too little for the bytes. */
export const DENSITY = Math.min(devicePixelRatio, 2);
/** CSS pixels to a hex: at which counters can be read and tapped, below which they cannot, and the most. */
const [READABLE, SMALL, LARGEST] = [64, 44, 170];

export const toLatLng = ([x, y]: Point) => L.latLng(y, x);

export class Camera {
  readonly map: L.Map;
  readonly whole: L.LatLngBounds;
  private readonly unit: number;

  constructor(container: HTMLElement, table: Table, opening: string[]) {
    const { src, size, scales } = table.tiles;
    // Leaflet rounds to the nearest level of tiles, so they are laid a little finer than the screen needs.
    const tileSize = Math.round(size / (DENSITY > 1.5 ? DENSITY * 1.1 : DENSITY * 1.3));
    this.unit = ((scales[0] ?? 1) * tileSize) / size;
    this.whole = L.latLngBounds(toLatLng(table.corner ?? [0, 0]), toLatLng(table.size));
    this.map = L.map(container, {
      crs: L.extend({}, L.CRS.Simple, { transformation: new L.Transformation(this.unit, 0, this.unit, 0) }),
      zoomSnap: 0,
      zoomDelta: 0.5,
      minZoom: this.zoomFor(5),
      maxZoom: this.zoomFor(LARGEST),
      maxBounds: this.whole.pad(0.35),
      maxBoundsViscosity: 0.8,
      wheelPxPerZoomLevel: 70,
      zoomControl: false,
      attributionControl: false,
      doubleClickZoom: false,
      boxZoom: false,
      keyboard: false,
      trackResize: false,
      zoomAnimation: !prefersStillness.matches,
      fadeAnimation: !prefersStillness.matches,
      inertia: !prefersStillness.matches,
    });
    // Once the map has been dragged, sprites are fetched before they come into sight.
    let ahead = 0;
    this.map.once("dragstart", () => {
      ahead = 0.6;
    });
    this.map.on("dragstart moveend resize", () => {
      viewport.value = { bounds: this.map.getBounds().pad(ahead), hexWidth: this.unit * 2 ** this.map.getZoom() };
    });
    const middle = opening.length ? this.boundsOf(this.cluster(opening, READABLE)) : this.whole;
    const fitting = this.map.getBoundsZoom(this.whole);
    const zoom = fitting > this.zoomFor(SMALL) ? fitting : this.zoomFor(READABLE);
    this.map.setView(this.inland(middle.getCenter(), zoom), zoom);
    // The coarsest tiles lie under the rest, so that there is a map to see while those arrive.
    for (const maxNativeZoom of [0, scales.length - 1]) {
      const levels = { minZoom: -10, minNativeZoom: 0, maxNativeZoom };
      const tiles = L.tileLayer(src, {
        ...levels,
        tileSize,
        bounds: this.whole,
        updateWhenZooming: false,
        updateWhenIdle: false,
      });
      tiles.getTileUrl = ({ x, y, z }) => L.Util.template(src, { x, y, scale: scales[z] });
      tiles.addTo(this.map);
    }
  }

  private zoomFor(hexWidth: number): number {
    return Math.log2(hexWidth / this.unit);
  }

  private boundsOf(hexes: string[], margin = 0.8): L.LatLngBounds {
    const corners = hexes.map(centre).flatMap(([x, y]): Point[] => [
      [x - margin, y - margin],
      [x + margin, y + margin],
    ]);
    return L.latLngBounds(corners.map(toLatLng));
  }

  private cluster(hexes: string[], hexWidth: number): string[] {
    const { x, y } = this.map.getSize();
    return thickest(hexes, Math.max(1.5, Math.min(x, y) / hexWidth / 2 - 0.5));
  }

  /** The nearest centre from which the least of the screen is wasted beyond the map's edge. */
  private inland({ lat, lng }: L.LatLng, zoom: number): L.LatLng {
    const half = this.map.getSize().divideBy(2 * this.unit * 2 ** zoom);
    const within = (at: number, reach: number, from: number, to: number) =>
      2 * reach > to - from ? (from + to) / 2 : Math.max(from + reach, Math.min(at, to - reach));
    const { whole } = this;
    return L.latLng(
      within(lat, half.y, whole.getSouth(), whole.getNorth()),
      within(lng, half.x, whole.getWest(), whole.getEast()),
    );
  }

  private get showsWhole(): boolean {
    return this.map.getBounds().pad(0.02).contains(this.whole);
  }

  private get motion() {
    return { animate: !prefersStillness.matches, duration: 0.35 };
  }

  showWhole(): void {
    this.map.fitBounds(this.whole, this.motion);
  }

  /** Pans no more than it must to show a hex and its neighbours. */
  keepInSight(hex: string): void {
    if (this.showsWhole) return;
    const { x, y } = this.map.getSize();
    const margin = Math.min(this.unit * 2 ** this.map.getZoom() * 1.5, Math.min(x, y) * 0.4);
    this.map.panInside(toLatLng(centre(hex)), { padding: [margin, margin], ...this.motion });
  }

  /** From far out, comes close enough to play. */
  closeIn(hex: string): void {
    if (this.map.getZoom() >= this.zoomFor(SMALL * 0.7)) this.keepInSight(hex);
    else this.map.setView(toLatLng(centre(hex)), this.zoomFor(READABLE), this.motion);
  }

  follow({ hexes, need }: Gaze): void {
    const inSight = (hex: string) => this.map.getBounds().contains(this.boundsOf([hex], need === "some" ? 0.7 : 1.1));
    const isClose = this.map.getZoom() >= this.zoomFor(SMALL);
    if (need === "some" ? hexes.some(inSight) : isClose && (this.showsWhole || hexes.every(inSight))) return;
    const bounds = this.boundsOf(need === "some" ? this.cluster(hexes, READABLE) : hexes);
    const zoom = Math.min(isClose ? this.map.getZoom() : this.zoomFor(READABLE), this.map.getBoundsZoom(bounds));
    this.map.setView(this.inland(bounds.getCenter(), zoom), zoom, this.motion);
  }
}
