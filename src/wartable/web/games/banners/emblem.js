import { vignette } from "../../boards/hex/vignette.js";
import { crystal, ICONS } from "./art.js";

/** The picture on the home page: two units about a frozen hill. */
export function emblem() {
  const rows = ["1g 2g 1g 1i 1g 2g", "1g 1g 0i 0i 0g 1g", "0g 0g 0w 0w 0g 0g"];
  return vignette("-50 -85 480 225", 15, rows, [
    [3, 0, crystal("#ff6a3d")],
    [1, 1, { seat: 0, emblem: ICONS.sword }],
    [4, 1, { seat: 1, emblem: ICONS.shield }],
  ]);
}
