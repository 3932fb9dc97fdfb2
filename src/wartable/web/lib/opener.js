import { showFailure } from "./dialog.js";
import { button } from "./dom.js";

/** The page stays for a moment after a table has opened, and may come back from the browser's history. */
const LEAVING_MS = 1000;

/** A button that opens one table, however often it is pressed. @param {Child} label @param {() => Promise<void>} open */
export function opener(label, open, attributes = {}) {
  const press = async () => {
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    await open().catch(showFailure);
    setTimeout(() => (control.ariaBusy = null), LEAVING_MS);
  };
  const control = button(label, press, attributes);
  return control;
}
