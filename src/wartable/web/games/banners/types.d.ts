// The content, view and previews of Blood & Banners, as games/banners sends them.

declare namespace Banners {
  interface Power {
    name: string;
    text: string;
    when: string;
  }

  interface Crystal {
    name: string;
    colour?: string;
    powers?: Power[];
  }

  interface Card {
    name: string;
    biome: string;
    role?: string;
    cost: number;
    move: number;
    range: number;
    power: number;
    defense: number;
    hp: number;
    flying?: boolean;
    element?: string;
    emblem?: string;
    picture?: string;
    powers?: Power[];
  }

  interface Content {
    name: string;
    summary: string;
    credit: string;
    biome: string | null;
    die: { faces: string[] };
    biomes: Record<string, { name: string; colour?: string; element?: string }>;
    cards: Record<string, Card>;
    hexes: [number, number][];
    levels: number[];
    portals: number[];
    crystals: [number, Crystal][];
    activations: number | null;
    goals: { goal: string; [field: string]: any }[];
    quiet_rounds: number;
  }

  type Stat = "move" | "range" | "power" | "defense";
  type Modifier = { name: string; amount: number };

  /** Off the field, it has only the first four. */
  interface Unit {
    card: string;
    seat: number;
    at: number | null;
    wounds: number;
    poisoned?: boolean;
    stunned?: boolean;
    unsteady?: boolean;
    slipping?: number | null;
    engaged?: number[];
    used?: string[];
    stats?: Record<Stat, number>;
    modifiers?: Record<Stat, Modifier[]>;
  }

  interface Chances {
    /** Of exactly 0, 1, 2 and so on; the last may be that of a defeat. */
    wounds: number[];
    defeat: number;
  }

  interface Push {
    from: number;
    to: number;
    slipping: number | null;
    dice: number;
  }

  interface Pool {
    base: number;
    modifiers: Modifier[];
    dice: number;
  }

  interface Move extends Chances {
    action: Action;
    label: string;
    path: number[];
    slides: [number, number][];
    slipping: number | null;
    choice: "" | "through" | "stop" | "swing";
    hazards: { kind: string; at: number; dice: number; enemy: number }[];
    notes: string[];
    risky: boolean;
    targets: number[];
  }

  /** One that cannot be made has only `action`, `why` and `blocked`. */
  interface Attack extends Chances {
    action: Action;
    label: string;
    why: string | null;
    blocked: number[];
    element: string | null;
    power: Pool;
    defense: Pool;
    pushes: Push[];
    also?: number[];
  }

  interface Use {
    action: Action;
    label: string;
    pushes: Push[];
  }

  type Option = Move | Attack | Use;

  interface Outlook {
    moves: Move[];
    attacks: Attack[];
    uses: Use[];
  }
}
