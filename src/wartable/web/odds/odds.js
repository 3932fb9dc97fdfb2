import { fill, h } from "../lib/dom.js";

export async function showOdds() {
  document.title = "Odds · wartable";
  fill(document.body, h("main", {}, h("h1", {}, "Odds")));
}
