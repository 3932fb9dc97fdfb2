import { keyTo } from "../lib/keys.js";
import { Throttle } from "./throttle.js";
import { t } from "./words.js";

/** The codes with which the server closes a socket for good. */
export const [NO_KEY, DEAD_KEY] = [4401, 4403];
const GONE = 4404;

/** @typedef {{value?: any, refusal?: Refusal}} Reply */

/** @type {Reply} */
const UNSENT = { refusal: { key: "offline", parts: [t("offline.unsent")], rule: null } };

/** The WebSocket to a table. It connects again by itself. */
export class Link {
  /**
   * @param {string} id
   * @param {{message(message: any): void, online(up: boolean): void, gone(code: number, reason: string): void}} listener
   */
  constructor(id, listener) {
    this.url = `${location.origin.replace("http", "ws")}/api/tables/${id}/socket`;
    this.id = id;
    this.listener = listener;
    /** @type {Map<number, (reply: Reply) => void>} */
    this.waiting = new Map();
    this.sent = 0;
    this.failures = 0;
    this.throttle = new Throttle((state) => listener.message(state));
    this.socket = this.connect();
  }

  connect() {
    const socket = new WebSocket(this.url);
    socket.addEventListener("open", () => {
      socket.send(JSON.stringify({ type: "hello", key: keyTo(this.id) }));
    });
    socket.addEventListener("message", (event) => {
      const message = JSON.parse(event.data);
      if (message.type === "table") {
        this.failures = 0;
        this.listener.online(true);
      }
      if (message.type === "state" && !message.afresh) return this.throttle.add(message);
      this.throttle.release();
      if (message.type !== "reply") return this.listener.message(message);
      this.waiting.get(message.id)?.(message);
      this.waiting.delete(message.id);
    });
    socket.addEventListener("close", (event) => {
      this.waiting.forEach((resolve) => resolve(UNSENT));
      this.waiting.clear();
      if ([NO_KEY, DEAD_KEY, GONE].includes(event.code)) return this.listener.gone(event.code, event.reason);
      this.listener.online(false);
      setTimeout(() => (this.socket = this.connect()), Math.min(3000, 250 * 2 ** this.failures++));
    });
    return socket;
  }

  /** Any state that a request leads to arrives before its reply. @param {string} type @returns {Promise<Reply>} */
  ask(type, fields = {}) {
    return new Promise((resolve) => {
      if (this.socket.readyState !== WebSocket.OPEN) return resolve(UNSENT);
      this.waiting.set(++this.sent, resolve);
      this.socket.send(JSON.stringify({ type, id: this.sent, ...fields }));
    });
  }
}
