// What the server sends, and what the shell and a game's module offer each other. See docs/client.md.

type Place = number | string;
type Part = string | { kind: string; value: any; text: string };
type Action = { type: string; [field: string]: any };
type Child = Node | string | number | false | null | undefined | Child[];

interface Player {
  name: string;
  bot: string | null;
  /** The seat has a link of its own. */
  invited?: boolean;
  /** Its time ran out, and a stand-in moves. */
  away?: boolean;
}

interface ClockRules {
  move: number;
  battle: number | null;
  quiet: number[] | null;
  zone: string;
}

interface OptionSchema {
  type: "choice" | "integer" | "boolean" | "text" | "file";
  default: any;
  title: string;
  meaning: string;
  minimum?: number;
  maximum?: number;
  choices?: string[];
  labels?: Record<string, { title: string; meaning: string }>;
  /** For a text that lists names. */
  switches?: Record<string, { title: string; meaning: string }>;
  /** The kinds of content from the library that a file may be. */
  kinds?: string[];
  only_with?: Record<string, any[]>;
}

interface GameInfo {
  id: string;
  title: string;
  summary: string;
  credit: string;
  players: number[];
  usual_players: number;
  seat_names: Record<number, string[]>;
  options: Record<string, OptionSchema>;
  quick_options: Record<string, any>;
  post_options: Record<string, any>;
  /** Whether it plays battles of another game. */
  nests: boolean;
  bots: string[];
  has_module: boolean;
}

/** A legal action, with its words, the places that choose it, and the range of its `amount`. */
interface Choice {
  action: Action;
  label: Part[];
  places: Place[];
  amounts: [number, number] | null;
}

interface GameEvent {
  number: number;
  key: string;
  values: Record<string, any>;
  parts: Part[];
}

interface Refusal {
  key: string;
  parts: Part[];
  rule: string | null;
}

/** Real dice that a seat is to roll. A die without `faces` shows numbers. */
interface Roll {
  purpose: Part[] | null;
  sides: number;
  dice: { name: string | null; faces: string[] }[];
}

interface TableState {
  seat: number | null;
  players: Player[];
  view: {
    round: number;
    stage: string;
    to_act: number[];
    resigned: number[];
    result: { winners: number[]; reason: string } | null;
    [field: string]: any;
  };
  prompt: { id: string | null; parts: Part[]; rule: string | null };
  /** The seats waited for that a bot moves for. */
  bots_to_act: number[];
  choices: Choice[];
  orders: Record<string, boolean>;
  can_undo: boolean;
  /** The people's seats whose views need the curtain. */
  guarded: number[];
  trouble: string | null;
  /** At a table that began from a prepared position: see `scenes/coach.js`. */
  lesson: any;
  /** What this client's key allows. */
  host: boolean;
  seats: number[];
  online: boolean;
  hints: boolean;
  /** For the host: the seats that have a link; null is the spectators. */
  links: (number | null)[];
  teammates: number[];
  luck: number[];
  take_back: { seat: number; agreed: number[] } | null;
  correction: { changes: Part[][]; agreed: number[] } | null;
  roll: Roll | null;
  /** The table that the host has opened for a rematch. The same keys open it. */
  rematch: string | null;
  /** Deadlines are in seconds since 1970, by seat; -1 is a nested battle. */
  clock: { rules: ClockRules; paused: boolean; deadlines: Record<number, number> } | null;
  email: string;
  seed: string | null;
  chat: { seat: number | null; text: string; time: number; audience: number[] | null }[];
  /** With `afresh`: how many events the seat had seen when it last acted. */
  last_acted?: number;
  /** Those since the last state; or, with `afresh`, all of them. */
  events: GameEvent[];
  afresh: boolean;
}

/** How far the player has come in choosing an action. */
interface Picking {
  picked: Place[];
  /** The places that may be clicked next. */
  next: Place[];
  /** The choices that begin with the picked places. */
  candidates: Choice[];
  /** The choice that waits to be confirmed. */
  chosen: Choice | null;
}

/** The shell, as a game's module sees it. */
interface Table {
  game: GameInfo;
  options: Record<string, any>;
  content: any;
  state: TableState;
  /** A place on the board was clicked. */
  click(place: Place): void;
  /** Bring a choice up for confirmation, as if its places had been clicked. */
  choose(choice: Choice): void;
  cancel(): void;
  /** Resolves to whether it was accepted; a refusal is shown. */
  act(action: Action): Promise<boolean>;
  /** What `GameType.preview` says of a legal action, or null. */
  preview(action: Action): Promise<any>;
  /** Why an action would be refused, or null. */
  objection(action: Action): Promise<Refusal | null>;
  setOrders(orders: string[]): Promise<boolean>;
  /** Whether a guide holds the player to its steps, so that the module's own forms should be put away. */
  guided(): boolean;
  /** Show why these clicks choose nothing. */
  why(places: Place[]): void;
  /** Call after a change to what the module's `hides`, `tools` or `details` give. */
  refresh(): void;
  /** An entry of the game's message catalogue. */
  word(key: string): string;
  words(parts: Part[]): Node[];
}

/** A game on the screen. Only `board` and `update` are needed. */
interface GameScreen {
  board: Element;
  /** Shown beside the board, between the players and the log. */
  panel?: Element;
  /** `fresh` holds the events to animate: none after a reload or a change of seat. */
  update(state: TableState, fresh: GameEvent[]): void;
  select?(picking: Picking): void;
  /** Shown under a player's name, and on the end screen. */
  playerLine?(seat: number): Child;
  /** Whether to keep a choice off the board and the bar, because the module offers it in its own way. */
  hides?(choice: Choice): boolean;
  /** The action to send without confirmation once a choice's places are clicked, if any. */
  instant?(choice: Choice): Action | null;
  /** Whether a click that leaves one choice picks the rest of its places too. */
  completes?(): boolean;
  /** Whether the action's places stay picked after it, so that it can be done again. */
  repeats?(action: Action): boolean;
  /** Shown in the bar while the seat has choices. */
  tools?(picking: Picking): Child;
  /** Replaces the bar's own amount and confirm button for a chosen action, unless it gives null. */
  details?(choice: Choice): Child;
  /** Draws a part of a message, such as a card, unless it gives null. */
  part?(part: Exclude<Part, string>): Node | null;
  /** Where a scene's arrow points once the first place is picked, if the module joins the step's moves in one order. */
  goal?(moves: Record<string, any>[]): Place | undefined;
  /** Lights up a place whose name in a message is pointed at; null for none. */
  point?(place: Place | null): void;
}

/** What an editor of one option gets. */
interface OptionContext {
  game: GameInfo;
  schema: OptionSchema;
  players: number;
  value: any;
  /** Those of all options. */
  values: Record<string, any>;
  set(value: any): void;
}

/** web/games/ID.js */
interface GameModule {
  mount(table: Table): GameScreen;
  /** Editors that replace the set-up page's own, by option name. */
  editors?: Record<string, (context: OptionContext) => Element>;
}

/** territory.world.World */
interface World {
  size: [number, number];
  regions: {
    name: string;
    bonus: number;
    label: [number, number];
    frame: number[];
    coast: string;
    lanes: string[];
  }[];
  territories: {
    name: string;
    /** What stands on the board, if the name is too long. */
    short?: string;
    abbreviation: string;
    value: number;
    region: number;
    capital: [number, number];
    outline: string;
  }[];
  borders: [number, number][];
  routes: { ends: [number, number]; kind: string; path: string; exits: [number, number][] }[];
  one_way?: [number, number][];
  look?: {
    title: string;
    unit: number;
    plates: { region: number; size: number[]; picture: string }[];
  } | null;
}
