// One fragment: its rule, tree and figures, and what fills its slots.

const KIND_NOTES = {
  family: "An MWE with both words and open slots.",
  expression: "An MWE with all its words.",
  construction: "A phrase that names some words.",
  frame: "A phrase with open slots and no words.",
  piece: "It starts or stops in mid-phrase: …X is a run of sisters at one end of an X.",
  word: "A tag over its word.",
};
const [SHOWN_FILLERS, SHOWN_EXAMPLES] = [16, 5];

const formatUses = (count) => count.toFixed(count < 1 ? 2 : 1);
const formatShare = (share) => `${Math.round(share * 100)}%`;
const withSpaces = (items) => items.flatMap((item, index) => (index ? [" ", item] : [item]));

function ruleOf(tree) {
  function item(node) {
    if (node.word !== null) return html("i", { "data-tag": node.label }, node.word);
    if (isSlot(node)) return html("span", { class: "slot" }, shownLabel(node.label));
    const bracket = (text) => html("span", { class: "bracket" }, text);
    return [bracket(`[${node.label} `), withSpaces(node.children.map(item)), bracket("]")];
  }
  const items = (tree.children.length ? tree.children : [tree]).map(item);
  return html("span", { class: "rule" }, html("b", {}, shownLabel(tree.label)), " → ", withSpaces(items));
}

/** The first items in a container, and a button for more. */
function unfolding(container, items, draw, first) {
  const more = html("button", { class: "more" });
  function extend(count) {
    const shown = container.children.length;
    filled(container, {}, items.slice(shown, shown + count).map(draw));
    const left = items.length - container.children.length;
    more.textContent = `Show more (${formatCount(left)} left)`;
    more.hidden = !left;
  }
  more.onclick = () => extend(first * 5);
  extend(first);
  return [container, more];
}

function exampleOf({ sentence, place, slots }) {
  const { tokens } = sentence;
  const gap = (index) => (index && joined(tokens.slice(index - 1, index + 1)).includes(" ") ? " " : "");
  const text = (start, end) => joined(tokens.slice(start, end));
  const runs = [];
  let done = place.start;
  for (const { start, end } of [...slots, { start: place.end, end: place.end }]) {
    if (done < start) runs.push(gap(done), text(done, start));
    if (start < end) runs.push(gap(start), html("u", {}, text(start, end)));
    done = end;
  }
  return html("li", {}, text(0, place.start), runs[0], html("mark", {}, runs.slice(1)),
    gap(place.end), text(place.end), html("span", { class: "note" }, ` tree\u00a0${sentence.number}`));
}

function usageOf(tree, matches) {
  const examples = html("div", { id: "examples" });
  function showExamples(chosen) {
    // Each filling's first sentence comes before any filling's second.
    const groups = [...Map.groupBy(chosen, (match) => match.fillers.join("\n")).values()];
    const ranked = groups.sort((a, b) => b.length - a.length)
      .flatMap((group) => group.map((match, repeat) => ({ match, repeat })))
      .sort((a, b) => a.repeat - b.repeat).map(({ match }) => match);
    examples.replaceChildren(...unfolding(html("ul", {}), ranked, exampleOf, SHOWN_EXAMPLES));
  }

  let pressed = null;
  function fillerOf([text, group]) {
    const button = html("button", { "aria-pressed": false },
      html("i", {}, text), " ", html("small", {}, formatCount(group.length)));
    button.onclick = () => {
      pressed?.setAttribute("aria-pressed", false);
      pressed = pressed === button ? null : button;
      pressed?.setAttribute("aria-pressed", true);
      showExamples(pressed ? group : matches);
    };
    return button;
  }

  const heading = html("h3", {}, `Fits ${plural(matches.length, "place")} in the treebank`);
  if (!matches.length) return heading;
  showExamples(matches);
  const slots = leavesOf(tree).filter(isSlot).map((slot, index) => {
    const groups = [...Map.groupBy(matches, (match) => match.fillers[index])];
    groups.sort((a, b) => b[1].length - a[1].length);
    return html("div", { class: "fillers" }, html("span", { class: "slot" }, shownLabel(slot.label)),
      html("div", {}, unfolding(html("div", { class: "chips" }), groups, fillerOf, SHOWN_FILLERS)));
  });
  return [heading, slots, examples];
}

function detailOf(grammar, row, concordance) {
  const tree = parseTree(grammar.brackets[row]);
  const kind = grammar.kinds[grammar.kind[row]];
  const probability = grammar.probability[row];
  const figures = [
    ["Count", formatUses(grammar.count[row]), "uses in a sample"],
    ["Share", formatShare(grammar.share[row]), "of samples use it"],
    ["Probability", probability < 1e-4 ? probability.toExponential(1) : probability.toFixed(4),
      `given ${shownLabel(tree.label)}`],
    ["Gain", grammar.gain[row].toFixed(1), "bits over the PCFG"],
  ].map(([name, value, note]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value), html("dd", { class: "note" }, note)));
  const members = grammar.members[row] ?? [];
  const member = (text) => html("span", {}, html("i", {}, text));
  return html("div", {},
    html("h2", {}, ruleOf(tree)),
    html("p", { class: "note" }, KIND_NOTES[kind]),
    drawTree(tree),
    html("dl", {}, figures),
    concordance ? usageOf(tree, concordance.matches(tree)) : [],
    members.length && !concordance
      ? [html("h3", {}, "Fillers in the grammar's whole expressions"),
        unfolding(html("div", { class: "chips" }), members, member, SHOWN_FILLERS * 2)]
      : [],
    html("h3", {}, "In brackets"),
    html("code", {}, grammar.brackets[row]),
    concordance ? [] : html("p", { class: "note hint" },
      "For counted fillers and examples, make this page with ", html("code", {}, "--treebank"), "."));
}
