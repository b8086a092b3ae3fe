// The results: known expressions, and then fragments. The list is one tab stop, and arrows move in it.

// A keystroke draws only a screenful of rows.
const [FIRST_ROWS, FIRST_EXPRESSIONS, FURTHER_ROWS, MOST_ROWS_TO_REVEAL] = [30, 4, 100, 1500];
const SAMPLE_MEMBERS = 6;

class Results {
  constructor(grammar, container) {
    Object.assign(this, { grammar, container, current: null });
  }

  show({ expressions, rows }) {
    const [uses, count, share, gain] = [
      ["Uses", "Times that it is an MWE in the training data"],
      ["Count", "Uses in the treebank, as a mean over the samples"],
      ["Share", "The samples that use it: a low share marks an accident"],
      ["Gain", "Bits saved over the base PCFG"],
    ].map(([text, title]) => html("span", { title }, text));
    this.sections = [
      this.#section("known", "known expression", [uses], expressions, keyOfExpression, this.#expressionCells),
      this.#section("list", "fragment", [count, share, gain], rows, (row) => this.grammar.brackets[row], this.#fragmentCells),
    ];
    this.sections[0].extend(rows.length ? FIRST_EXPRESSIONS : FIRST_ROWS);
    this.sections[1].extend(FIRST_ROWS);
    this.container.replaceChildren(...this.sections.map(({ element }) => element));
    this.select(this.container.querySelector("[data-key]"));
  }

  #section(id, noun, columns, items, keyOf, cellsOf) {
    const list = html("div", { id });
    const more = html("button", { class: "action more", tabindex: -1, onclick: () => this.focus(extend(FURTHER_ROWS)[0]) });
    function extend(count) {
      const shown = list.children.length;
      const added = Array.from(items.slice(shown, shown + count), (item) =>
        html("button", { class: "row", tabindex: -1, "data-key": keyOf(item) }, cellsOf(item)));
      list.append(...added);
      tagTwins(list);
      more.textContent = `Show more ${noun}s (${formatCount(items.length - list.children.length)} left)`;
      more.hidden = list.children.length === items.length;
      return added;
    }
    function rowOf(key) {
      const rank = items.slice(0, MOST_ROWS_TO_REVEAL).findIndex((item) => keyOf(item) === key);
      if (rank >= list.children.length) extend(rank + 1 - list.children.length);
      return list.children[rank];
    }
    const heading = html("div", { class: "row heading" }, html("h2", {}, plural(items.length, noun)), columns);
    const element = html("section", {}, heading, list, more);
    element.hidden = !items.length;
    return { element, extend, rowOf };
  }

  #expressionCells({ written, label, lemmas, uses }) {
    const differs = folded(written) !== folded(lemmas.join(" "));
    return [
      html("span", {}, labelOf(label), " ", inLanguage(html("span", { class: "written" }, written)),
        differs ? [" ", inLanguage(html("span", { class: "lemmas" }, lemmas.join(" ")))] : []),
      html("span", {}, formatCount(uses)),
    ];
  }

  #fragmentCells = (row) => {
    const { grammar } = this;
    const members = grammar.members[row] ?? [];
    const sample = members.slice(0, SAMPLE_MEMBERS).join(", ") + (members.length > SAMPLE_MEMBERS ? ", …" : "");
    return [
      html("span", {}, headingOf(grammar, row), inLanguage(html("span", { class: "members" }, sample))),
      html("span", {}, formatUses(grammar.count[row])),
      html("span", {}, formatShare(grammar.share[row])),
      html("span", {}, String(Math.round(grammar.gain[row]))),
    ];
  };

  /** Make a key's row the current one, if it is among the results. */
  reveal(key) {
    const isCurrent = this.current?.dataset.key === key;
    const row = isCurrent ? this.current : this.sections.map(({ rowOf }) => rowOf(key)).find(Boolean);
    if (row) this.select(row).scrollIntoView({ block: "nearest" });
    else this.current?.setAttribute("aria-current", false);
  }

  select(button) {
    if (this.current) filled(this.current, { tabindex: -1, "aria-current": false });
    this.current = button && filled(button, { tabindex: 0, "aria-current": button.matches(".row") });
    return button;
  }

  focus(button = this.current) {
    this.select(button)?.focus();
  }

  /** The button so many places from the current one. */
  neighbour(step) {
    const buttons = [...this.container.querySelectorAll("button:not([hidden])")];
    return buttons[buttons.indexOf(this.current) + step];
  }
}
