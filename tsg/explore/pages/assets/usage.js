// What the treebank has of a fragment or an expression: fillers to choose from, and sentences.

const [SHOWN_FILLERS, SHOWN_EXAMPLES] = [16, 5];

function exampleOf({ sentence, place, slots }) {
  const space = (index) => sentence.spaces[index] ?? "";
  const runs = [];
  let done = place.start;
  for (const { start, end } of [...slots, { start: place.end, end: place.end }]) {
    if (done < start) runs.push(space(done), textOf(sentence, done, start));
    if (start < end) runs.push(space(start), html("u", {}, textOf(sentence, start, end)));
    done = end;
  }
  const marked = coloured(html("mark", {}, runs.slice(1)), place.label);
  return html("li", {},
    inLanguage(html("span", {}, textOf(sentence, 0, place.start), runs[0], marked, space(place.end), textOf(sentence, place.end))),
    html("span", { class: "note" }, ` tree\u00a0${sentence.number}`));
}

/** Each filling's first sentence comes before any filling's second. */
function examplesOf(matches) {
  const ranked = largestFirst(Map.groupBy(matches, (match) => match.fillers.join("\n")))
    .flatMap((group) => group.map((match, repeat) => ({ match, repeat })))
    .sort((a, b) => a.repeat - b.repeat).map(({ match }) => match);
  return unfolding(html("ul", { class: "examples" }), ranked, exampleOf, SHOWN_EXAMPLES);
}

class Usage {
  /** `labels` are those of the slots. `choose` is told the key of a filler that is pressed. */
  constructor(matches, labels, choose) {
    this.matches = matches;
    this.slots = labels.map((label, slot) => ({ label, fillers: fillersOf(matches, slot) }));
    this.choose = choose;
    this.heading = html("h3", { "aria-live": "polite" });
    this.examples = html("div", {});
    this.element = html("section", { id: "usage" }, this.heading, html("div", {}), this.examples);
  }

  show(key) {
    const chosen = this.slots.flatMap(({ fillers }) => fillers).find((filler) => filler.key === key);
    const places = `${plural(this.matches.length, "place")} in the treebank`;
    this.heading.replaceChildren(...chosen
      ? [wordsOf(chosen.text), ` fills ${formatCount(chosen.matches.length)} of its ${places}`] : [`Fits ${places}`]);
    const slots = this.heading.nextSibling;
    if (!slots.children.length && this.matches.length) slots.append(...this.slots.map((slot) => this.#slotOf(slot, chosen)));
    for (const chip of slots.querySelectorAll("[data-filler]")) chip.setAttribute("aria-pressed", chip.dataset.filler === key);
    this.examples.replaceChildren(...examplesOf(chosen?.matches ?? this.matches));
  }

  #slotOf({ label, fillers }, chosen) {
    const chipOf = ({ key, text, matches }) => html("button",
      { "data-filler": key, "aria-pressed": false,
        onclick: ({ currentTarget }) => this.choose(currentTarget.ariaPressed === "true" ? "" : key) },
      wordsOf(text), " ", html("small", {}, formatCount(matches.length)));
    const first = Math.max(SHOWN_FILLERS, fillers.indexOf(chosen) + 1);
    return html("div", { class: "fillers" },
      html("h4", {}, labelOf(label, "label slot"), " ", plural(fillers.length, "filler")),
      unfolding(html("div", { class: "chips" }), fillers, chipOf, first));
  }
}
