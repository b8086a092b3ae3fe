// Beside the text: the legend of its labels, and the index of its expressions.

const INDEX_ENTRIES = 100;
const searchWords = (text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

class Legend {
  /** `choose` is told the labels to highlight. */
  constructor(container, expressions, choose) {
    const groups = [...Map.groupBy(expressions, ({ label }) => label)].sort((a, b) => b[1].length - a[1].length);
    this.labels = groups.map(([label]) => label);
    const onchange = () => choose(this.labels.filter((_, index) => this.boxes[index].checked));
    this.boxes = groups.map(() => html("input", { type: "checkbox", autocomplete: "off", onchange }));
    filled(container, {}, groups.map(([label, group], index) => html("li", {},
      html("label", {}, this.boxes[index], namedLabel(label)),
      html("span", { class: "note" }, formatCount(group.length)),
      filled(action("only", () => choose([label])), { "aria-label": `Only ${label}` }))));
  }

  show(labels) {
    this.boxes.forEach((box, index) => (box.checked = labels.includes(this.labels[index])));
  }
}

/** An expression as its sentence has it, with the words of any gap. */
function wordingOf({ marks }) {
  const walker = document.createTreeWalker(marks[0].closest(".sentence"), NodeFilter.SHOW_TEXT);
  const last = marks.at(-1);
  let text = "";
  walker.currentNode = marks[0];
  while (walker.nextNode() && walker.currentNode.compareDocumentPosition(last) !== Node.DOCUMENT_POSITION_PRECEDING) {
    text += walker.currentNode.data;
  }
  return text;
}

class Contents {
  #words = new Map();

  constructor(container) {
    this.container = container;
  }

  /** An entry is found by words of its citation form or its uses, or by a phrase that holds that form. */
  #isFound(lemma, uses, typed) {
    if (!this.#words.has(lemma)) this.#words.set(lemma, [searchWords(lemma), searchWords(uses.map(wordingOf).join(" "))]);
    const [cited, used] = this.#words.get(lemma);
    return typed.every((start) => [...cited, ...used].some((word) => word.startsWith(start)))
      || (cited.length > 0 && cited.every((start) => typed.some((word) => word.startsWith(start))));
  }

  show(expressions, { find, order }) {
    const typed = searchWords(find);
    const { compare } = new Intl.Collator(language.code || "en");
    const entries = [...Map.groupBy(expressions, ({ lemma }) => lemma)]
      .filter(([lemma, uses]) => !typed.length || this.#isFound(lemma, uses, typed))
      .sort(([a, usesOfA], [b, usesOfB]) => (order ? 0 : usesOfB.length - usesOfA.length) || compare(a, b));
    const entryOf = ([lemma, uses]) => html("button", { "data-lemma": lemma, "aria-pressed": lemma === this.chosen },
      inLanguage(html("span", {}, lemma)), " ", [...new Set(uses.map(({ label }) => label))].map((label) => [labelOf(label), " "]),
      html("span", { class: "note" }, formatCount(uses.length)));
    this.container.replaceChildren(...entries.length
      ? unfolding(html("div", {}), entries, entryOf, INDEX_ENTRIES) : [note("No expression is found.")]);
  }

  press(lemma) {
    this.chosen = lemma;
    for (const entry of this.container.querySelectorAll("[data-lemma]")) entry.setAttribute("aria-pressed", entry.dataset.lemma === lemma);
  }
}
