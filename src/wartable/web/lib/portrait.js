import { h } from "./dom.js";

/** A user's picture on a card. It is never an address. @param {unknown} picture */
export function portrait(picture) {
  const style = {
    display: "block",
    width: "100%",
    "aspect-ratio": "2",
    "object-fit": "cover",
    "object-position": "50% 25%",
  };
  const isPixels = typeof picture === "string" && /^data:image\/(png|jpeg|webp);base64,/.test(picture);
  return isPixels && h("img", { class: "portrait", src: picture, alt: "", style });
}
