// The page's language, and the message catalogues in it.

export const LANGUAGES = { en: "English", it: "Italiano" };
const COOKIE = "wartable-language";

const kept = document.cookie.match(`(?:^|; )${COOKIE}=(\\w+)`)?.[1];
const wanted = kept ?? navigator.language.slice(0, 2);
export const language = Object.hasOwn(LANGUAGES, wanted) ? wanted : "en";

// What a browser tells a server of its languages need not be what it tells a page.
if (!kept) document.cookie = `${COOKIE}=${language}; path=/; samesite=lax`;

/** It is kept in a cookie, because the server words the games' messages. @param {string} code */
export function setLanguage(code) {
  document.cookie = `${COOKIE}=${code}; path=/; max-age=${400 * 86400}; samesite=lax`;
  location.reload();
}

/**
 * The catalogue in the folder `messages` beside a module. `t(key, values)` gives text, and `t.parts` does the same
 * with elements among the values. In a message, `{name}` is a value, and `{n:army|armies}` a number with its word.
 * @param {string} beside The module's `import.meta.url`.
 */
export async function catalogue(beside) {
  /** @type {Record<string, string>} */
  const messages = await (await fetch(new URL(`messages/${language}.json`, beside))).json();

  /** @param {string} key @param {Record<string, any>} values @returns {Child[]} */
  function parts(key, values = {}) {
    if (!Object.hasOwn(messages, key)) console.error("no message", key);
    return (messages[key] ?? key).split(/\{(.+?)\}/).map((piece, at) => {
      if (at % 2 === 0) return piece;
      const [name, words] = piece.split(":");
      if (!(name in values)) console.error("no value", key, name);
      return words ? `${values[name]} ${words.split("|")[values[name] === 1 ? 0 : 1]}` : values[name];
    });
  }

  /** @param {string} key @param {Record<string, any>} [values] */
  const t = (key, values) => parts(key, values).join("");
  return Object.assign(t, { parts });
}

/** "a, b and c". @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);
}

/** Lower case without accents, and as long as the text, so that "bjorn" finds Björn. @param {string} text */
export function folded(text) {
  return text.toLowerCase().replace(/[^ -~]/g, (letter) => letter.normalize("NFD")[0]);
}
