// Quick bots send states faster than they are painted, and drawing each would keep all of them off the screen.

export class Throttle {
  /** @param {(state: TableState) => void} show */
  constructor(show) {
    this.show = show;
    /** @type {TableState | null} Those that have come since the last was shown, as one. */
    this.held = null;
    this.painting = false;
    // A hidden tab paints nothing.
    document.addEventListener("visibilitychange", () => this.release());
  }

  /** @param {TableState} state */
  add(state) {
    const { events = [], chat = [] } = this.held ?? {};
    this.held = { ...state, events: [...events, ...state.events], chat: [...chat, ...state.chat] };
    if (!this.painting || document.hidden) this.release();
  }

  release() {
    const state = this.held;
    if (!state) return;
    [this.held, this.painting] = [null, true];
    const painted = () => {
      this.painting = false;
      this.release();
    };
    requestAnimationFrame(() => setTimeout(painted));
    this.show(state);
  }
}
