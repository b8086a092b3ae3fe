// Expressions and fragments in a line: on the page, and in a table to take away.

const formatUses = (count) => count.toFixed(count < 1 ? 2 : 1);

/** What names an expression in the address. A fragment goes by its brackets. */
const keyOfExpression = ({ label, written }) => `${label} ${written}`;

/** `MWN → coup de NC`, with each word, slot, label and bracket as `shown` gives it. */
function ruleItems(tree, shown) {
  function item(node) {
    if (!node.children.length) return isSlot(node) ? shown.slot(node) : shown.word(node);
    return [shown.bracket("["), shown.label(node), " ", separated(node.children.map(item)), shown.bracket("]")];
  }
  return [shown.label(tree), " → ", separated((tree.children.length ? tree.children : [tree]).map(item))];
}

const ruleOf = (tree) => html("span", { class: "rule", translate: "no" }, ruleItems(tree, {
  word: (node) => filled(wordsOf(node.word), { "data-tag": node.label, title: nameOf(node.label) }),
  slot: (node) => labelOf(node.label, "label slot"),
  label: (node) => labelOf(node.label, node === tree ? "label" : "label inner"),
  bracket: (text) => html("span", { class: "inner" }, text),
}));

function ruleText(tree) {
  const label = (node) => shownLabel(node.label);
  const isQuoted = (word) => /^[[\]]$/.test(word) || (word === word.toUpperCase() && word !== word.toLowerCase());
  const word = (node) => (isQuoted(node.word) ? `"${node.word}"` : node.word);
  return ruleItems(tree, { word, slot: label, label, bracket: String }).flat(Infinity).join("");
}

/** A fragment's rule and, where they say more, its written form and the number of its verb's forms. */
function headingOf(grammar, row) {
  const [tree, written, forms] = [parseTree(grammar.brackets[row]), grammar.written[row], grammar.forms[row]];
  return [ruleOf(tree),
    written && written !== yieldOf(tree) ? [" ", inLanguage(html("span", { class: "written" }, `“${written}”`))] : [],
    forms ? [" ", html("span", { class: "note forms" }, plural(forms.length, "form"))] : []];
}

/** Rules that differ only in their tags show them. */
function tagTwins(container) {
  for (const twins of Map.groupBy(container.querySelectorAll(".rule"), (rule) => rule.textContent).values()) {
    for (const rule of twins) rule.classList.toggle("tagged", twins.length > 1);
  }
}

/** As in `tsg fragments`, a cell stays on its line, and no spreadsheet takes its text for a formula. */
const tsvCell = (value) =>
  typeof value === "string" ? value.replace(/\p{Cc}/gu, " ").replace(/^(?=\s*[-=+@"])/, "'") : value;

function tableOf(grammar, { expressions, rows }) {
  const heading = ["rule", "tree", "root", "kind", "count", "share", "probability", "gain", "members", "written"];
  const known = expressions.map(({ label, lemmas, uses, written }) =>
    [`${label} → ${lemmas.join(" ")}`, "", label, "known", uses, "", "", "", "", written]);
  const fragments = Array.from(rows, (row) => {
    const tree = parseTree(grammar.brackets[row]);
    return [ruleText(tree), grammar.brackets[row], shownLabel(tree.label), grammar.kinds[grammar.kind[row]],
      ...["count", "share", "probability", "gain"].map((name) => grammar[name][row]),
      grammar.members[row]?.join("; ") ?? "", grammar.written[row] ?? ""];
  });
  return [heading, ...known, ...fragments].map((cells) => `${cells.map(tsvCell).join("\t")}\n`).join("");
}
