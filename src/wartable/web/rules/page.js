// The page /rules/GAME. The server sends the rules, and this adds the masthead and the search.

import { masthead } from "../home/masthead.js";
import { fill, h } from "../lib/dom.js";
import { applyPreferences } from "../lib/preferences.js";
import { Reader } from "./reader.js";

applyPreferences();
const main = /** @type {Element} */ (document.querySelector("main"));
const reader = new Reader([...main.children]);
main.before(masthead());
fill(main, h("search", {}, reader.field, reader.count), reader.preface, reader.text);

const toAnchor = () => location.hash && reader.goTo(location.hash.slice(1));
addEventListener("hashchange", toAnchor);
toAnchor();
