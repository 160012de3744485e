// Written by tests/bot/board/test_protocol.py from bot/board/protocol.py, which explains each field.

export interface Box {
  name: string;
  pieces: Array<Piece>;
}

export interface Chances {
  forecasts: Array<Forecast>;
  latest: string;
  note: string;
}

export interface Choices {
  slot: string;
  chosen: Array<Option>;
  options: Array<Option>;
  hexes: Array<string>;
}

export interface Composed {
  order: Order;
  words: string;
  slots: Array<Choices>;
  next: string | null;
  refusal: string | null;
  preview: Preview | null;
  terms: string;
  must_confirm: boolean;
  routes: Record<string, Route>;
  prospects: Array<Hint>;
}

export interface DraftLine {
  words: string;
  units: Array<string>;
  hexes: Array<string>;
  own: boolean;
}

export interface Edit {
  units?: Array<string>;
  to?: string | null;
  phase?: string;
}

export interface Entry {
  token: string;
}

export interface Failure {
  code: "bad" | "closed" | "fault" | "illegal" | "limit" | "link" | "stale";
  message: string;
}

export interface Forecast {
  time: number;
  communist: number;
  allied: number;
}

export interface Frame {
  heading: string;
  scene: Scene;
  stories: Array<Story>;
  rolls: Array<Roll>;
}

export interface Goal {
  side: "allied" | "communist";
  text: string;
  met: boolean;
  held: boolean;
}

export interface Hint {
  kind: "chance" | "danger" | "unused";
  text: string;
  hex: string | null;
}

export interface History {
  phases: Array<Phase>;
  own_chapter: number;
}

export interface Job {
  units: Array<string>;
  reason: string;
  hexes: Array<string>;
}

export interface Look {
  adjective: string;
  ink: string;
  line: string;
}

export interface Mark {
  kind: "arrival" | "attack" | "flight" | "move" | "retreat" | "sighting" | "strike";
  side: "allied" | "communist";
  hexes: Array<string>;
  label: string;
  in_combat: boolean;
  outcome: string;
}

export interface Option {
  value: string;
  label: string;
  note: string;
  hex: string | null;
}

export interface Order {
  verb: string;
  args: Record<string, string | number | Array<string>>;
}

export interface Overlay {
  name: string;
  help: string;
  shades: Array<Shade>;
}

export interface Passage {
  role: "consequence" | "headline" | "news" | "routine" | "score" | "step" | "working";
  text: string;
  icon: string;
}

export interface Phase {
  heading: string;
  turn: number;
  chapter: number;
}

export interface Piece {
  id: string;
  side: "allied" | "communist";
  hex: string | null;
  label: string;
  name: string;
  ready: boolean;
  src: string;
}

export interface Preview {
  summary: string;
  chances: Array<[string, number]>;
  warnings: Array<string>;
  costs: Array<string>;
  details: Array<string>;
}

export interface Receipt {
  text: string;
  warnings: Array<string>;
  skipped: boolean;
}

export interface Reply {
  state: State;
  receipts: Array<Receipt>;
  stories: Array<Story>;
  jobs: Array<Job>;
  confirm: Composed | null;
  is_duplicate: boolean;
}

export interface Review {
  sections: Array<Section>;
}

export interface Roll {
  hex: string | null;
  chapter: number;
  purpose: string;
  working: Array<string>;
  faces: Array<number>;
  sides: number;
  draw: number;
  first: number;
  text: string;
  key: string;
  salt: string;
  before: string;
  round: number | null;
  signature: string | null;
}

export interface Route {
  hexes: Array<string>;
  cost: string;
}

export interface Sand {
  phases: Record<string, string>;
  copyable: Array<string>;
}

export interface Scene {
  heading: string;
  date: string;
  turn: number;
  pieces: Array<Piece>;
  boxes: Array<Box>;
  sprites: Array<Sprite>;
  seized: Record<string, "allied" | "communist">;
  marks: Array<Mark>;
  tracks: Array<Track>;
  score: Standing;
}

export interface Seat {
  side: "allied" | "communist";
  is_turn: boolean;
  is_question: boolean;
  openings: Record<string, Array<string>>;
  answers: Array<Composed>;
  draft: Array<DraftLine>;
  last: string;
  end_label: string;
  team: Array<string>;
  standing: Array<StandingOrder>;
  attention: Array<Hint>;
}

export interface Section {
  title: string;
  lines: Array<string>;
  note: string;
  side: "allied" | "communist" | null;
  src: string;
  alt: string;
  chapter: number | null;
}

export interface Shade {
  hex: string;
  side: "allied" | "communist" | null;
  label: string;
}

export interface Slot {
  name: string;
  kind: "area" | "choice" | "hex" | "hexes" | "number" | "unit" | "units";
  help: string;
  keywords: Array<string>;
  measure: string;
  choices: Array<string>;
  optional: boolean;
  bare: boolean;
  rare: boolean;
}

export interface Spot {
  name: string;
  lines: Array<string>;
  units: Record<string, Array<string>>;
}

export interface Sprite {
  src: string;
  hex: string;
  kind: "name" | "stack" | "tab";
  centre: [number, number];
  size: [number, number];
}

export interface Standing {
  headline: string;
  split: string;
  level: string;
  leader: "allied" | "communist" | "draw" | null;
  reasons: Array<string>;
  goals: Array<Goal>;
  ledger: Array<string>;
}

export interface StandingOrder {
  choice: string;
  answer: string;
  others: Record<string, Order>;
}

export interface State {
  viewer: "allied" | "communist" | "spectator" | "umpire";
  step: string;
  acting: "allied" | "communist" | null;
  status: string;
  purpose: string;
  is_over: boolean;
  chapters: number;
  scene: Scene;
  seat: Seat | null;
  thread: string;
  sand: Sand | null;
}

export interface Story {
  side: "allied" | "communist";
  hex: string | null;
  chapter: number;
  passages: Array<Passage>;
}

export interface Submission {
  key: string;
  salt: string;
  step: string;
  order?: Order | null;
  text?: string;
  terms?: string;
  last?: string;
}

export interface Table {
  game: string;
  title: string;
  briefing: string;
  key: Array<string>;
  turns: number;
  size: [number, number];
  centres: Record<string, [number, number]>;
  corners: Array<[number, number]>;
  places: Record<string, string>;
  tiles: Tiles;
  sprite_scales: Array<number>;
  colours: Record<string, string>;
  verbs: Array<Verb>;
  sides?: Record<string, Look>;
  corner?: [number, number] | null;
}

export interface Tiles {
  src: string;
  size: number;
  scales: Array<number>;
}

export interface Track {
  name: string;
  left: number;
  total: number;
}

export interface Verb {
  name: string;
  help: string;
  example: string;
  slots: Array<Slot>;
  aliases: Array<string>;
  follows: boolean;
  confirm: string;
  anytime: boolean;
  clerical: boolean;
}
