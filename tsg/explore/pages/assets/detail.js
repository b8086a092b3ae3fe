// One fragment or known expression, with its figures and its links to the other kind.

const KIND_NOTES = {
  family: "A family: an MWE with both words and open slots.",
  expression: "An MWE with all its words.",
  construction: "A construction: a phrase that names some words.",
  frame: "A frame: a phrase with open slots and no words.",
  piece: "A piece, which starts or stops in mid-phrase: …X is a run of sisters at one end of an X.",
  word: "A tag over its word.",
};
const [SHOWN_CHIPS, SHOWN_BUILDERS] = [24, 8];

const figuresOf = (figures) => html("dl", { class: "figures" }, figures.map(([name, value, meaning]) =>
  html("div", {}, html("dt", {}, name), html("dd", {}, value), html("dd", { class: "note" }, meaning))));
const chipsOf = (items, draw) => unfolding(html("div", { class: "chips" }), items, draw, SHOWN_CHIPS);

function copyButtons(texts) {
  const outcome = html("span", { class: "note", "aria-live": "polite" });
  async function copy(name, text) {
    try {
      await navigator.clipboard.writeText(text);
      outcome.textContent = `Copied the ${name}.`;
    } catch {
      outcome.textContent = "The browser refused. Select the text to copy it.";
    }
  }
  return html("div", { class: "actions" },
    Object.entries(texts).map(([name, text]) => action(`Copy ${name}`, () => copy(name, text))), outcome);
}

class Detail {
  constructor(grammar, container, address) {
    Object.assign(this, { grammar, container, address });
    this.concordance = grammar.treebank && new Concordance(grammar.treebank);
  }

  show(key, filler) {
    if (key !== this.key) {
      [this.key, this.usage] = [key, null];
      const row = this.grammar.brackets.indexOf(key);
      const expression = this.grammar.expressions.find((each) => keyOfExpression(each) === key);
      const contents = row >= 0 ? this.#fragment(row) : expression ? this.#expression(expression)
        : note(key ? "The model has no such fragment or expression." : "");
      this.container.replaceChildren(html("div", {}, contents));
      tagTwins(this.container);
      this.container.parentElement.scrollTop = 0;
    }
    this.usage?.show(filler);
    // A link keeps the search, which may have changed since it was made.
    for (const link of this.container.querySelectorAll("a")) link.href = this.#linkTo(link.dataset.key);
  }

  #linkTo = (open) => this.address.link({ open, filler: "" });
  #link = (key, ...children) => html("a", { href: this.#linkTo(key), "data-key": key }, children);

  #usage(matches, labels) {
    this.usage = new Usage(matches, labels, (filler) => this.address.go({ open: this.key, filler }));
    return this.usage.element;
  }

  #expression(expression) {
    const { grammar, concordance } = this;
    const { written, label, category, lemmas, uses, withGap, otherMatches, builders } = expression;
    const builderOf = (row) => this.#link(grammar.brackets[row], headingOf(grammar, row),
      html("span", { class: "note" }, formatUses(grammar.count[row])));
    const matches = concordance?.uses(expression) ?? [];
    return [
      html("h2", {}, inLanguage(html("span", { class: "written" }, written))),
      note("A known expression, listed by the lemmas ", wordsOf(lemmas.join(" ")), "."),
      html("p", { class: "note key" }, separated([...new Set([label, category])].map(namedLabel))),
      copyButtons({ expression: written }),
      figuresOf([
        ["Uses", formatCount(uses), "in the training data"],
        ["With a gap", formatCount(withGap), "of those uses"],
        ["Other matches", formatCount(otherMatches), "its words, but no MWE"],
      ]),
      html("h3", {}, `${plural(builders.length, "fragment")} can build it`),
      note("A fragment has no gaps. Where words come between, the parser finds the expression by its lemmas."),
      unfolding(html("div", { class: "builders" }), builders, builderOf, SHOWN_BUILDERS),
      matches.length ? this.#usage(matches, []) : [],
    ];
  }

  #fragment(row) {
    const { grammar, concordance } = this;
    const [brackets, probability] = [grammar.brackets[row], grammar.probability[row]];
    const tree = parseTree(brackets);
    const forms = grammar.forms[row] ?? [[brackets]];
    const slots = leavesOf(tree).filter(isSlot).map((slot) => slot.label);
    return [
      html("h2", {}, headingOf(grammar, row)),
      note(KIND_NOTES[grammar.kinds[grammar.kind[row]]]),
      copyButtons({ rule: ruleText(tree), brackets }),
      drawTree(tree, this.container.clientWidth, "fragment"),
      figuresOf([
        ["Count", formatUses(grammar.count[row]), "uses in a sample"],
        ["Share", formatShare(grammar.share[row]), "of samples use it"],
        ["Probability", probability < 1e-4 ? probability.toExponential(1) : probability.toFixed(4),
          `given ${shownLabel(tree.label)}`],
        ["Gain", grammar.gain[row].toFixed(1), "bits over the PCFG"],
      ]),
      concordance ? this.#usage(concordance.matches(forms.map(([text]) => parseTree(text))), slots) : [],
      this.#built(row),
      html("h3", {}, forms.length > 1 ? "Its verb's forms in brackets, with their counts" : "In brackets"),
      forms.map(([text, count]) =>
        html("p", {}, html("code", { translate: "no" }, text), count ? html("span", { class: "note" }, ` ${formatUses(count)}`) : [])),
      concordance ? [] : html("p", { class: "note hint" },
        "For counted fillers and examples, make this page with ", html("code", {}, "--treebank"), "."),
    ];
  }

  /** The known expressions that a fragment can build or, for a model that lists none, its members. */
  #built(row) {
    const built = this.grammar.expressions.filter(({ builders }) => builders.includes(row));
    const members = this.grammar.members[row] ?? [];
    if (built.length) {
      return [html("h3", {}, `Can build ${plural(built.length, "known expression")}`),
        chipsOf(built, (each) => this.#link(keyOfExpression(each), wordsOf(each.written)))];
    }
    if (!members.length || this.concordance) return [];
    return [html("h3", {}, "Fillers in the grammar's whole expressions"),
      chipsOf(members, (text) => html("span", {}, wordsOf(text)))];
  }
}
