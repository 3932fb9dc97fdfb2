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
  graph(): DraftGraph;
  size(): number[];
  /** Room round the board for the owner's own marks. */
  margin: number;
  kinds: BorderKind[];
  /** Further tools, each with its title, its advice, and what it does to a territory. */
  brushes?: Record<string, [string, string, (land: DraftLand) => void]>;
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
