/** What the page can tell of a verb from its slots. */

import type { Order, Slot, Verb } from "../protocol";
import { isHex } from "./hexes";
import { game, piecesById, seat } from "./store";

export const takesUnits = (slot?: Slot) => slot?.kind === "unit" || slot?.kind === "units";
export const takesHexes = (slot?: Slot) => slot?.kind === "hex" || slot?.kind === "hexes";
export const isList = (slot: Slot) => slot.kind === "units" || slot.kind === "hexes";
export const capital = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);
export const sideName = (viewer: string) => game.value.sides?.[viewer]?.adjective ?? capital(viewer);
export const bare = (verb: string): Order => ({ verb, args: {} });

export const verbNamed = (name: string) => game.value.verbs.find((verb) => verb.name === name);
export const slotsOf = (order: Order) => verbNamed(order.verb)?.slots ?? [];
export const slotNamed = (order: Order, name: string | null) => slotsOf(order).find((slot) => slot.name === name);
export const openingsOf = (verb: Verb) => seat.value?.openings[verb.name] ?? [];

/** Those that can be begun now, the most usual first. */
export const openVerbs = (): Verb[] => Object.keys(seat.value?.openings ?? {}).flatMap((name) => verbNamed(name) ?? []);

export const verbsForUnits = (ids: string[]) =>
  openVerbs().filter((verb) => takesUnits(verb.slots[0]) && ids.some((id) => openingsOf(verb).includes(id)));

export const verbsForHex = (hex: string) =>
  openVerbs().filter((verb) => takesHexes(verb.slots[0]) && openingsOf(verb).includes(hex));

export const valuesOf = (order: Order, slot: Slot): string[] => [order.args[slot.name] ?? []].flat().map(String);

export function filled(order: Order, slot: Slot, values: string[]): Order {
  const { [slot.name]: _, ...args } = order.args;
  const [first] = values;
  if (first !== undefined) args[slot.name] = isList(slot) ? values : slot.kind === "number" ? Number(first) : first;
  return { verb: order.verb, args };
}

/** With these values added or, if it has them all, taken out. */
export function toggled(order: Order, slot: Slot, values: string[]): Order {
  const had = valuesOf(order, slot);
  const others = had.filter((value) => !values.includes(value));
  if (values.every((value) => had.includes(value))) return filled(order, slot, others);
  return filled(order, slot, isList(slot) ? [...others, ...values] : values);
}

const valuesIn = (order: Order, fits: (slot: Slot) => boolean) =>
  slotsOf(order).flatMap((slot) => (fits(slot) ? valuesOf(order, slot) : []));

export const unitsIn = (order: Order) => valuesIn(order, takesUnits);
export const hexesIn = (order: Order) => valuesIn(order, takesHexes);
export const hexesOfUnits = (ids: string[]) => [
  ...new Set(ids.map((id) => piecesById.value.get(id)?.hex).filter(isHex)),
];
