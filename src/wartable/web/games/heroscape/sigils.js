// The drawing that stands for each card: a path, stroked in a box of 24 by 24.

const SWORD = "M19 5 8 16M19 5h-4M19 5v4M6 13l5 5M8 16l-4 4";
const BOW = "M7 3q14 9 0 18zM3 12h18M18 9l3 3-3 3";
const WINGS = "M12 15Q9 6 2 6q1 5 4 6-1 3 6 3 7 0 6-3 3-1 4-6-7 0-10 9";
export const SKULL = "M8 20v-4a7 7 0 1 1 8 0v4zM9 10v2M15 10v2M12 17v3";
const MARRO = "M12 20q-6-7-6-12a6 5 0 0 1 12 0q0 5-6 12M9 9l1.5 2M15 9l-1.5 2";
const SPIDER = "M12 9a3 4 0 1 0 .1 0M9 11 5 8V4M15 11l4-3V4M9 13H3M15 13h6M9 15l-4 3v3M15 15l4 3v3";
const BAT = "M12 18 9 14l-3 1-1-3-3-1 5-5 3 4 1-3 1 2 1-2 1 3 3-4 5 5-3 1-1 3-3-1z";
const FIST = "M6 20V8h3V6h3V5h3v2h3v9l-3 4zM9 8v4M12 6v6M15 7v5M6 15h6";

/* eslint-disable no-restricted-syntax -- the keys are the names of cards, and are never shown */
/** @type {Record<string, string>} */
export const EMBLEMS = {
  "Tarn Viking Warriors": "M6 17a6 8 0 0 1 12 0zM7 12Q2 10 4 4q1 4 5 5M17 12q5-2 3-8-1 4-5 5M12 14v7",
  Zetacron: "M12 5a7 7 0 1 0 .1 0M12 2v6M12 16v6M2 12h6M16 12h6",
  "Raelin the Kyrie Warrior": `${WINGS}M12 3v19M10 5l2-2 2 2`,
  "Omnicron Snipers": "M2 12h20M4 12v5l4-2v-3M10 8h7M13 8v4M16 12l-2 6M16 12l3 6",
  "Sgt. Drake Alexander": "M5 9l7-5 7 5M5 14l7-5 7 5M5 19l7-5 7 5",
  Nilfheim: "M12 2v20M3 7l18 10M21 7 3 17M9 4l3 3 3-3M9 20l3-3 3 3",
  "Captain America": "M5 4h14v8q0 6-7 10-7-4-7-10zM5 10h14M12 10v12",
  "Kyntela Gwyn": "M5 19Q4 5 20 4q0 16-15 15L15 9",
  "Venoc Vipers": "M5 20h9a3 3 0 0 0 0-7h-4a4 4 0 0 1 0-8h5l3 2h3M15 5v3",
  "Warriors of Ashra": "M5 4q9 4 13 16M19 4Q10 8 6 20M14 18l6-3M10 18l-6-3",
  "Aubrien Archers": "M12 21V4M9 7l3-4 3 4M5 20V9M3 11l2-3 2 3M19 20V9M17 11l2-3 2 3",
  Syvarris: BOW,
  Charos: "M4 21q0-9 5-12L6 3l7 5 8 4-1 3-6-1q-3 2-2 7M13 11h1",
  "Incredible Hulk": FIST,
  "Water Elemental": "M12 3q7 9 7 12a7 6 0 0 1-14 0q0-3 7-12M9 15q0 3 3 3",
  "Fyorlag Spiders": SPIDER,
  "Axegrinders of Burning Forge": "M12 3v18M12 7 5 4q-3 5 0 10l7-3 7 3q3-5 0-10z",
  "Migol Ironwill": "M5 4h14v7H5zM12 11v10",
  "B-11 Resistance Corps": "M6 21V3M6 4h13l-3 4 3 4H6",
  Sujoah: "M12 4v18M12 9Q3 3 3 9q3 4 9 0 6 4 9 0 0-6-9 0M9 14h6M10 18h4",
  "Spider-Man": "M12 2v20M3 7l18 10M21 7 3 17M12 6l5 3v6l-5 3-5-3V9z",
  "Guilty McCreech": "M2 14q10 7 20 0M7 15l1-9 4 2 4-2 1 9",
  "Izumi Samurai": "M3 5q9 2 18 0M5 10h14M8 6v15M16 6v15",
  "Tagawa Samurai Archers": "M12 20 3 9q9-8 18 0zM12 20 9 6M12 20l3-14",
  Crixus: "M12 22V3M6 3v5a6 4 0 0 0 12 0V3",
  "Kaemon Awa": "M3 20l4-4a5 6 0 0 1 10 0l4 4zM12 10Q6 8 7 3M12 10q6-2 5-7",
  "Einar Imperium": `${WINGS}M8 20h8M10 5h4`,
  "Iron Man": "M12 3a9 9 0 1 0 .1 0M13 6l-4 7h6l-4 5",
  Otonashi: "M12 2l2 8 8 2-8 2-2 8-2-8-8-2 8-2z",
  Gorillinators: "M5 14Q5 3 12 3t7 11q0 7-7 7t-7-7M8 10h8M9 17h6M11 13h2",
  "Krav Maga Agents": "M3 7h18v4H11l-2 8H5l1-8H3zM11 14h3v-3",
  "Agent Carr": "M2 9h20M4 9v4q3 3 6 0V9M14 9v4q3 3 6 0V9",
  "Iron Golem": "M3 7h18q-1 4-6 5v3l3 4H6l3-4v-3Q4 11 3 7",
  "Major Q10": "M5 8h14v12H5zM12 8V3M8 13h8M9 17h6M2 12v4M22 12v4",
  "Silver Surfer": "M4 20Q6 6 20 4 18 18 4 20l10-10",
  "Swog Rider": "M12 12q5 3 5 7H7q0-4 5-7M5 10v2M9 5v3M15 5v3M19 10v2",
  "Arrow Gruts": "M4 20 20 4M14 4h6v6M4 16h4v4M7 13h4v4",
  "Blade Gruts": "M4 20l5-5M7 13l9-10 5 5-10 9z",
  Tornak: "M6 4q-3 8 0 16M12 3q-3 9 0 18M18 4q-3 8 0 16",
  Krug: "M4 20l7-12a4.5 4.5 0 1 1 5 5zM14 2v2M22 9h-2M9 5l2 1M18 15l-1-2",
  "Cyprien Esenwein": BAT,
  "Red Skull": `${SKULL}M3 3l2 2M21 3l-2 2`,
  "Doctor Doom": "M4 18 3 7l5 4 4-7 4 7 5-4-1 11z",
  "Tomb Skeletons": SKULL,
  Siiv: "M12 21 9 9h6zM7 9h10M12 9V3",
  "Death Knights of Valkrill": "M6 21V8l6-5 6 5v13zM8 11h8M12 11v7",
  "Skull Demon": "M12 21 7 11Q2 8 4 3q2 5 8 5t8-5q2 5-3 8zM10 12v1M14 12v1",
  Racheim: "M12 21V6M12 19Q5 17 5 10M12 19q7-2 7-9M10 6l2-3 2 3zM3 10l2-3 2 3zM17 10l2-3 2 3z",
  "Nicholas Esenwein": "M3 7h18M6 7l2 11 2-11M14 7l2 11 2-11",
  Thanos: "M6 3h12L6 21h12z",
  "Marro Warriors": MARRO,
  "Marro Drones": "M12 21V9M9 9l3-6 3 6zM5 21l1-9M19 21l-1-9",
  "Marro Drudge": "M3 16q2-3 4.5 0t4.5 0 4.5 0 4.5 0M7 13a5 7 0 0 1 10 0M10 10v1M14 10v1",
  "Marro Stingers": "M14 2 6 13h6l-2 9 8-12h-6z",
  "Ne-Gok-Sa": "M2 12q10-12 20 0-10 12-20 0M12 9a3 3 0 1 0 .1 0",
  "Marro Hive": "M4 21Q4 3 12 3t8 18zM7 9h10M5 14h14M10 21v-3h4v3",
  Venom: "M3 8q9 4 18 0-2 12-9 12T3 8M7 10l2 4 3-3 3 3 2-4",
  Abomination: "M3 20l2-10 4 4 3-11 3 11 4-4 2 10z",
};
/* eslint-enable no-restricted-syntax */

/** A pack's card has none of its own. @param {HsCard} card */
export function emblemOf(card) {
  return Object.hasOwn(EMBLEMS, card.name) ? EMBLEMS[card.name] : card.range > 1 ? BOW : SWORD;
}
