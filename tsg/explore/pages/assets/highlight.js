// The controls of parsed text. Each changes the address, and `show` draws what the address holds.

const NO_LABELS = "-";
const [SCROLL_PAUSE, ANALYSIS_MARGINS] = [100, 90];

const passage = new Passage(document.querySelector("main"));
const address = new Address(["labels", "only", "expression", "find", "order", "trees", "at"], show);
const contents = new Contents(byId("index"));
const legend = new Legend(byId("legend"), passage.expressions, (labels) =>
  change({ labels: labels.length === legend.labels.length ? "" : labels.join(" ") || NO_LABELS }));
const analyses = new Map();
let [placeInWhole, scrollTimer] = [null, 0];

const listIn = (text) => text.split(" ").filter(Boolean);
const barHeight = () => byId("bar").offsetHeight;

function show() {
  const { view } = address;
  const labels = view.labels ? listIn(view.labels) : legend.labels;
  const labelled = passage.expressions.filter(({ label }) => labels.includes(label));
  if (address.hasChanged("labels", "only", "expression")) showExpressions(labelled, labels);
  if (address.hasChanged("labels", "find", "order")) contents.show(labelled, view);
  contents.press(view.expression);
  for (const name of ["find", "order"]) if (byId(name).value !== view[name]) byId(name).value = view[name];
  showAnalyses(listIn(view.trees).map((number) => passage.sentences[number - 1]).filter(Boolean));
  if (address.gesture !== "find") goToPlace();
}

function showExpressions(labelled, labels) {
  const { view } = address;
  const shown = view.expression ? labelled.filter(({ lemma }) => lemma === view.expression) : labelled;
  const isFiltered = Boolean(view.only || view.expression);
  passage.highlight(new Set(shown), isFiltered);
  legend.show(labels);
  byId("only").checked = view.only !== "";
  byId("all").hidden = !view.labels;
  byId("whole").hidden = !isFiltered;
  byId("summary").replaceChildren(html("span", {}, summaryOf(shown.length, labels)));
}

function summaryOf(count, labels) {
  const { view } = address;
  const [expressions, sentences] = [plural(passage.expressions.length, "expression"), plural(passage.sentences.length, "sentence")];
  const where = `in ${formatCount(passage.sentences.filter(({ isFound }) => isFound).length)} of ${sentences}`;
  const kept = legend.labels.filter((label) => labels.includes(label));
  const which = view.labels && kept.length ? [", as ", separated(kept.map((label) => labelOf(label)), ", ")] : [];
  if (view.expression) return [plural(count, "use"), " of ", wordsOf(view.expression), which, `, ${where}`];
  if (view.labels) return [`${formatCount(count)} of ${expressions}`, which, `, ${where}`];
  return view.only ? `${expressions} ${where}` : `${expressions} in ${sentences}`;
}

function showAnalyses(sentences) {
  for (const sentence of new Set([...analyses.keys(), ...sentences])) {
    const isOpen = sentences.includes(sentence) && !sentence.element.hidden;
    sentence.link.setAttribute("aria-expanded", isOpen);
    if (isOpen && !analyses.has(sentence)) {
      analyses.set(sentence, analysisOf(sentence));
      sentence.element.after(analyses.get(sentence));
    } else if (!isOpen) {
      analyses.get(sentence)?.remove();
      analyses.delete(sentence);
    }
  }
}

function analysisOf({ element, number, source, expressions }) {
  const { id, tree, partial } = element.dataset;
  const place = `Sentence ${number}${id === String(number) ? "" : ` (${source}, ${id})`}`;
  const entryOf = ({ lemma, label, category, probability }) => html("li", {},
    html("button", { "data-lemma": lemma }, wordsOf(lemma)), " ",
    separated([label, category].filter(Boolean).map(namedLabel), ", "), `, ${probability}`);
  return html("span", { class: "analysis", lang: "en", dir: "ltr", role: "group", "aria-label": place },
    html("div", { class: "actions" }, html("a", { class: "action", href: `#at=${number}&trees=${number}` }, `Link to sentence ${number}`)),
    note(place, partial === undefined ? "" : ", parsed in pieces"),
    html("ul", { class: "note" }, expressions.map(entryOf)),
    drawTree(parseTree(tree), element.parentElement.clientWidth - ANALYSIS_MARGINS, `sentence-${number}`));
}

/** The address names a sentence, and the history remembers how far down the screen it was. */
function placeOf(sentence) {
  if (!sentence || !scrollY) return { at: "", top: null };
  return { at: String(sentence.number), top: sentence.element.getBoundingClientRect().top };
}
const currentPlace = () => placeOf(passage.sentenceAt(barHeight()));

function notePlace() {
  clearTimeout(scrollTimer);
  const { at, top } = currentPlace();
  address.note({ at }, top);
}

function goToPlace() {
  const { at } = address.view;
  const sentence = at && passage.sentences.find(({ number, element }) => number >= at && !element.hidden);
  if (!sentence) return scrollTo(0, 0);
  passage.layOutAround(sentence);
  scrollBy(0, sentence.element.getBoundingClientRect().top - (address.state ?? barHeight() + 48));
}

/** Change the view, and by default stay at the same place in the text. */
function change(changes, { at, top } = currentPlace(), gesture = null) {
  notePlace();
  address.go({ ...changes, at }, gesture, top);
}

function showUses(lemma) {
  if (!address.view.expression) placeInWhole = currentPlace();
  if (lemma === address.view.expression) change({ expression: "" }, placeInWhole ?? undefined);
  else change({ expression: lemma }, { at: "1", top: null });
}

const focusText = () => (passage.sentenceAt(barHeight())?.link ?? passage.main).focus({ preventScroll: true });

document.body.onclick = (event) => {
  const link = event.target.closest(".number");
  const entry = event.target.closest("[data-lemma]:not(.off)");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    const [open, { number }] = [new Set(listIn(address.view.trees)), link.dataset];
    if (!open.delete(number)) open.add(number);
    change({ trees: [...open].join(" ") }, placeOf(passage.sentences[number - 1]));
  } else if (entry && (entry.matches("button") || getSelection().isCollapsed)) {
    showUses(entry.dataset.lemma);
  }
};
document.oncopy = (event) => {
  const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
  if (!range?.intersectsNode(passage.main)) return;
  event.clipboardData.setData("text/plain", passage.textIn(range));
  event.preventDefault();
};
document.onscroll = () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(notePlace, SCROLL_PAUSE);
};
// These two buttons hide themselves, so they hand the focus on.
byId("all").onclick = () => {
  change({ labels: "" });
  legend.boxes[0]?.focus();
};
byId("whole").onclick = () => {
  change({ only: "", expression: "" }, (address.view.expression && placeInWhole) || undefined);
  focusText();
};
byId("skip").onclick = focusText;
byId("only").onchange = ({ target }) => change({ only: target.checked ? "1" : "" });
byId("find").oninput = ({ target }) => address.go({ find: target.value }, "find", address.state);
byId("order").onchange = ({ target }) => address.go({ order: target.value }, "find", address.state);

const narrow = matchMedia("screen and (max-width: 860px)");
(narrow.onchange = () => (byId("tools").open = !narrow.matches))();
const sources = [...passage.main.querySelectorAll("h2")].map((heading) => heading.textContent);
if (sources.length === 1) document.title = `${sources[0]} · ${document.title}`;
history.scrollRestoration = "manual";
document.body.classList.add("ready");
show();
