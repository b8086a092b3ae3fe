// The parsed text. Python writes it flat; here it is cut into lines, and those are put in batches,
// of which the browser lays out only the ones near the screen.

const BATCH_SENTENCES = 200;

function expressionsIn(sentence) {
  const marks = [...sentence.querySelectorAll("mark")];
  return [...Map.groupBy(marks, (mark) => mark.dataset.number ?? mark).values()].map((stretches) => {
    const { label, lemma, category, probability } = stretches[0].dataset;
    const title = `${lemma}: ${[label, category].filter(Boolean).map((name) => nameOf(name) || name).join(", ")} (${probability})`;
    for (const mark of stretches) coloured(mark, label).title = title;
    return { label, lemma, category, probability, marks: stretches };
  });
}

class Passage {
  /** A sentence has its `element`, its `number` on the page from 1, and its `expressions`. */
  sentences = [];
  batches = [];
  #line = null;

  constructor(main) {
    this.main = main;
    const nodes = [...main.childNodes];
    main.replaceChildren();
    for (const node of nodes) {
      if (node.nodeType === Node.TEXT_NODE) this.#addGap(node.data);
      else if (node.matches(".sentence")) this.#addSentence(node);
      else this.#addHeading(node);
    }
    filled(main, {}, this.batches.map(({ element }) => element));
    this.expressions = this.sentences.flatMap(({ expressions }) => expressions);
  }

  get #batch() {
    if (!this.batches.length || this.batches.at(-1).sentences.length === BATCH_SENTENCES) {
      this.batches.push({ element: html("div", { class: "batch" }), sentences: [] });
    }
    return this.batches.at(-1);
  }

  #append(node) {
    this.#line ??= this.#batch.element.appendChild(html("p", { dir: "auto" }));
    this.#line.append(node);
  }

  #addHeading(heading) {
    heading.classList.toggle("later", this.sentences.length > 0);
    this.#batch.element.append(heading);
    [this.#line, this.source] = [null, heading.textContent];
  }

  #addGap(text) {
    const end = text.lastIndexOf("\n") + 1;
    const [ending, start] = [text.slice(0, end), text.slice(end)];
    // Blank lines below a heading are left out.
    if (ending && (this.#line || ending.trim())) this.#append(html("span", { class: "gap" }, ending));
    if (ending) this.#line = null;
    if (start) this.#append(html("span", { class: "gap" }, start));
  }

  #addSentence(element) {
    // A text without line breaks gets one between two batches.
    if (this.#line?.parentElement !== this.#batch.element) this.#line = null;
    const number = this.sentences.length + 1;
    const link = html("a", { class: "number", href: `#at=${number}&trees=${number}`, "data-number": number,
      lang: "en", "aria-label": `Tree of sentence ${number}`, "aria-expanded": false });
    const sentence = { element, number, link, source: this.source, expressions: expressionsIn(element) };
    element.prepend(link);
    this.#append(element);
    this.#batch.sentences.push(sentence);
    this.sentences.push(sentence);
  }

  /** Mark only some expressions and, if `isFiltered`, hide the sentences without them. */
  highlight(shown, isFiltered) {
    for (const expression of this.expressions) {
      for (const mark of expression.marks) mark.classList.toggle("off", !shown.has(expression));
    }
    this.main.classList.toggle("filtered", isFiltered);
    for (const { element, sentences } of this.batches) {
      for (const sentence of sentences) {
        sentence.isFound = sentence.expressions.some((expression) => shown.has(expression));
        sentence.element.hidden = isFiltered && !sentence.isFound;
      }
      element.classList.toggle("empty", sentences.every((sentence) => sentence.element.hidden));
    }
  }

  /** Until a batch is laid out its height is a guess, and scrolling into it would miss. */
  layOutAround({ number }) {
    const place = Math.floor((number - 1) / BATCH_SENTENCES);
    for (const { element } of this.batches.slice(Math.max(place - 1, 0), place + 2)) element.classList.add("measured");
  }

  /** The first sentence that reaches below a height on the screen. */
  sentenceAt(top) {
    const reaches = ({ element }) => element.getBoundingClientRect().bottom > top;
    return this.batches.find(reaches)?.sentences.find(reaches);
  }

  /** The source's own characters in a range. The browser's copy would lose no-break spaces. */
  textIn(range) {
    const inside = range.cloneRange();
    if (!this.main.contains(range.startContainer)) inside.setStart(this.main, 0);
    if (!this.main.contains(range.endContainer)) inside.setEnd(this.main, this.main.childNodes.length);
    const copy = inside.cloneContents();
    for (const node of copy.querySelectorAll(".analysis, [hidden]")) node.remove();
    for (const heading of copy.querySelectorAll("h2")) heading.textContent = heading.matches(".later") ? "\n" : "";
    if (this.main.matches(".filtered")) {
      for (const gap of copy.querySelectorAll(".gap")) gap.remove();
      for (const sentence of copy.querySelectorAll(".sentence")) sentence.append("\n");
    }
    return copy.textContent;
  }
}
