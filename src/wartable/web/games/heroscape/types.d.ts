// What games/heroscape/view.py sends.

interface HsCard {
  name: string;
  general: string;
  species: string;
  kind: "hero" | "squad";
  rarity: string;
  figures: number;
  size: string;
  height: number;
  hexes: number;
  life: number;
  move: number;
  range: number;
  attack: number;
  defense: number;
  points: number;
  powers: string[];
  traits: string[];
  bonds: string[];
  unbonded_move: number;
  sense: number;
  /** Only in the content, and never in a view. */
  picture?: string;
}

interface HsUnit {
  card: HsCard;
  side: number;
  figures: number[];
  reserve: number;
  destroyed: number;
  /** `?` for each of the other side's. */
  markers: string[];
}

interface HsView {
  round: number;
  stage: string;
  /** The side whose view this is. */
  seat: number | null;
  /** In a nested battle, the table's seat for each side. */
  sides?: number[];
  field: {
    name: string;
    land: string;
    /** q, r, level, name and ground. */
    spaces: [number, number, number, string, string][];
    bridges: number[];
    obstacles: [number, string][];
    /** Space, direction and height. */
    walls: [number, number, number][];
    ladders: [number, number][];
    zones: number[][];
  };
  format: string;
  last_round: number;
  scores: number[];
  budgets: number[] | null;
  units: HsUnit[];
  stances: number[][];
  wounds: number[];
  acting: { unit: number; figure: number; moved: number[]; attacked: number[] };
  glyphs: [number, string][];
  treasures: { glyph: string; bearer: number; space: number }[];
  doors: { space: number; shut: boolean; life: number }[];
}
