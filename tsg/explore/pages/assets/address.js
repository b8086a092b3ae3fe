// The view lives in the address, so that reloading, going back and sending a link all keep it.

class Address {
  /** `show` draws a view, which is an object of strings. An empty string is a default. */
  constructor(keys, show) {
    Object.assign(this, { keys, show });
    this.#read();
    addEventListener("popstate", () => {
      this.#read();
      show();
    });
  }

  #read() {
    const given = new URLSearchParams(location.hash.slice(1));
    this.view = Object.fromEntries(this.keys.map((key) => [key, given.get(key) ?? ""]));
    this.gesture = null;
  }

  link(changes) {
    return `#${new URLSearchParams(Object.entries({ ...this.view, ...changes }).filter(([, value]) => value))}`;
  }

  /** Show another view. A run of the same `gesture`, such as typing, is one step for Back. */
  go(changes, gesture = null, state = null) {
    const link = this.link(changes);
    const isStep = link !== this.link({}) && (gesture === null || gesture !== this.gesture);
    history[isStep ? "pushState" : "replaceState"](state, "", link);
    Object.assign(this.view, changes);
    this.gesture = gesture;
    this.show();
  }

  /** Record what the page already shows. */
  note(changes, state) {
    history.replaceState(state, "", this.link(changes));
    Object.assign(this.view, changes);
  }
}
