import { vignette } from "../../boards/hex/vignette.js";
import { EMBLEMS } from "./sigils.js";

/** The picture on the home page: an archer on a hill above a ford. */
export function emblem() {
  const rows = [
    "1g 2g 3g 3g 1g 1g 1g 1g",
    "1g 2g 3g 2g 0w 1g 2g 1g",
    "1g 1g 1g 0w 0w 1g 1g 1g",
    "1g 1g 1g 1g 0w 1g 1g 1g",
  ];
  return vignette("30 -62 440 206", 11, rows, [
    [2, 1, { seat: 0, emblem: EMBLEMS.Syvarris }],
    [5, 1, { seat: 1, emblem: EMBLEMS.Crixus }],
    [5, 2, { seat: 1, emblem: EMBLEMS.Charos }],
  ]);
}
