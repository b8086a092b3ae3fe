// The view lives in the address, so that reloading, going back and sending a link all keep it.

class Address {
  #seen = new Map();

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
    Object.assign(this, { gesture: null, state: history.state });
  }

  /** Whether any of these keys has changed since the same question was last asked. */
  hasChanged(...keys) {
    const [question, values] = [keys.join(), JSON.stringify(keys.map((key) => this.view[key]))];
    const last = this.#seen.get(question);
    this.#seen.set(question, values);
    return values !== last;
  }

  link(changes) {
    return `#${new URLSearchParams(Object.entries({ ...this.view, ...changes }).filter(([, value]) => value))}`;
  }

  /** Show another view. A run of one `gesture`, such as typing, is one step for Back. A `state` stays out of the link. */
  go(changes, gesture = null, state = null) {
    const link = this.link(changes);
    const isStep = link !== this.link({}) && (gesture === null || gesture !== this.gesture);
    Object.assign(this.view, changes);
    Object.assign(this, { gesture, state });
    this.show();
    // This comes last, since a browser may refuse it: in a frame, or when keys repeat fast.
    history[isStep ? "pushState" : "replaceState"](state, "", link);
  }

  /** Record what the page already shows. */
  note(changes, state) {
    Object.assign(this.view, changes);
    this.state = state;
    history.replaceState(state, "", this.link({}));
  }
}
