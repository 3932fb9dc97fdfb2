/** What the tool `supplies` of the kind `hex-map` answers. */
interface HexSupplies {
  battlefields: Record<string, object>;
  scenarios: Record<string, object>;
  units: Record<string, { name: string; cost: number }>;
  biomes: Record<string, string>;
  /** What each does. */
  glyphs: Record<string, string>;
  crystals: Record<string, { name: string; colour: string; text: string }>;
}

/** What the editor's tools are set to. */
interface HexSettings {
  tool: string;
  radius: number;
  level: number;
  seat: number;
  glyph: string;
  crystal: string;
  mirror: "none" | "turn" | "across" | "down" | "four";
}

/** Changes the draft as one step to undo, or as a part of a stroke. */
type HexEdit = (change: (draft: import("./draft.js").Draft) => void, stroke?: unknown) => void;
