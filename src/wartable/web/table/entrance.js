// Connects to a table, and sets the shell up once the game's module has loaded.

import { gameModule } from "../lib/api.js";
import { showFailure } from "../lib/dialog.js";
import { dropKey, keyTo, noteAccess, takeKeyFromAddress } from "../lib/keys.js";
import { setServerTime } from "./clock.js";
import { Invitations } from "./invitations.js";
import { DEAD_KEY, Link } from "./link.js";
import { showLockedOut } from "./locked-out.js";
import { Shell } from "./table.js";
import { t } from "./words.js";

/** @param {string} id */
export function showTable(id) {
  const inviting = location.hash === "#invite";
  const noticed = takeKeyFromAddress(id);
  addEventListener("hashchange", () => location.reload());
  /** @type {Shell | undefined} */
  let shell;
  /** @type {any} */
  let about;
  /** @type {GameModule} */
  let module;
  let inOrder = Promise.resolve();
  const receive = async (/** @type {any} */ message) => {
    if (message.type === "fault") throw new Error(t("fault"));
    if (message.type === "table") {
      about = message;
      setServerTime(message.time);
      module = await gameModule(message.game);
    } else if (shell) shell.update(message);
    else {
      shell = new Shell(link, about, message, module);
      if (!message.seats.includes(noticed)) shell.strayNotice = message.players[noticed ?? -1]?.name ?? null;
      shell.update(message);
      if (inviting && message.host) new Invitations(shell);
    }
  };
  const link = new Link(id, {
    message(message) {
      if (message.afresh) noteAccess(id, message);
      if (shell && message.type === "state") shell.update(message);
      else inOrder = inOrder.then(() => receive(message)).catch(showFailure);
    },
    online: (up) => shell?.online(up),
    gone(code, reason) {
      if (code === DEAD_KEY) {
        dropKey(id, keyTo(id));
        if (keyTo(id)) return location.reload();
      }
      showLockedOut(id, code, reason);
    },
  });
}
