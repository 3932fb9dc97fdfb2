// What the editors of territory maps and of Quadrants share. See docs/workshop/territory-maps.md.

interface DraftLand {
  name: string;
  at: number[];
  value?: number;
  outline?: string;
  continent?: number;
  land?: string;
  general?: string;
}

type BorderKind = "borders" | "one_way" | "lanes";

/** A map, or one Quadrant. */
interface DraftGraph {
  territories: DraftLand[];
  borders: number[][];
  one_way: number[][];
  lanes?: number[][];
  sides?: string[][];
  picture?: string;
}

/** What one of the two editors gives their common desk. */
interface DeskOwner {
  /** Gives a draft from anywhere the form that the desk needs. */
  mend(): void;
  graph(): DraftGraph;
  size(): number[];
  /** Room round the board for the owner's own marks. */
  margin: number;
  kinds: BorderKind[];
  /** Further tools, each with what it does to a territory. */
  brushes?: Record<string, (land: DraftLand) => void>;
  /** What a territory's tip says beside its borders and its value. */
  about?(land: DraftLand): string[];
  /** Whether the brush has been there. */
  isPainted?(land: DraftLand): boolean;
  colour(id: number): string;
  /** What a new territory starts with. */
  fresh(): Partial<DraftLand>;
  /** The board is drawn anew when this changes. */
  shape(): unknown;
  board(): Promise<Child>;
  marks?(): Child;
  /** The owner's fields for one territory. */
  fields?(land: DraftLand): Child;
  /** The owner's part of the side panel. */
  panel(): Child;
}
