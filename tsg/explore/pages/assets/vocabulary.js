// From what is typed to terms. A term is a label, or the set of the lemmas that a word may stand for.

const hasLetter = (text) => /[\p{L}\p{N}]/u.test(text);
const trimmed = (text) => text.replace(/^[\p{P}↓]+|[\p{P}↓]+$/gu, "") || text;

class Vocabulary {
  /** `lemmas` is a set of folded words. */
  constructor(lemmas, labels, paradigms) {
    this.lemmas = lemmas;
    this.labels = new Map(labels.map((label) => [label.toLowerCase(), label]));
    for (const label of labels) this.labels.set(label, label);
    this.stems = paradigms.flatMap(([endings, stems]) => {
      const plain = endings.map(folded);
      return stems.map((stem) => ({ stem: folded(stem), endings: plain }));
    });
  }

  /** The lemmas with an inflected form that passes a test. Only those whose stem starts `word` are tried. */
  #inflected(word, passes) {
    return this.stems
      .filter(({ stem, endings }) => word.startsWith(stem) && endings.some((ending) => passes(stem + ending)))
      .map(({ stem, endings }) => stem + endings[0]);
  }

  /** A treebank may keep a hyphen with a prefix or a clitic. */
  #exactly(word) {
    const lemmas = [word, `${word}-`, `-${word}`].filter((form) => this.lemmas.has(form));
    return new Set([...lemmas, ...this.#inflected(word, (form) => form === word)]);
  }

  #starting(start) {
    const passes = (form) => form.startsWith(start);
    return new Set([...[...this.lemmas].filter(passes), ...this.#inflected(start, passes)]);
  }

  /** An unknown word is cut at its apostrophes, hyphens and slashes, or else is the start of a word. */
  #wordTerms(word) {
    for (const spelling of new Set([word, trimmed(word)])) {
      const lemmas = this.#exactly(spelling);
      if (lemmas.size) return [{ lemmas }];
    }
    const chunks = trimmed(word).split(/(?<=')|[-/]/).filter(Boolean);
    if (chunks.length > 1) return chunks.flatMap((chunk) => this.#wordTerms(chunk));
    return [{ lemmas: this.#starting(trimmed(word)) }];
  }

  #label(chunk) {
    const spellings = [chunk.replace(/^(…|\.\.\.)/, "@"), trimmed(chunk)];
    return [...spellings, ...spellings.map((text) => text.toLowerCase())]
      .map((text) => this.labels.get(text)).find(Boolean);
  }

  /** The ways to read a search, likeliest first, since `et` may be a word and `ET` a label. */
  *readings(text) {
    let chunks = text.split(/\s+/).filter((chunk) => chunk && chunk !== "→");
    const wordy = chunks.filter(hasLetter);
    if (wordy.length) chunks = chunks.filter((chunk) => folded(chunk) !== '"');
    const isShouted = text === text.toUpperCase() && !wordy.every((chunk) => this.#label(chunk));
    const isDoubtful = (chunk) =>
      (isShouted || !chunk.includes(wholeLabel(this.#label(chunk) ?? ""))) && this.#exactly(folded(trimmed(chunk))).size > 0;
    const terms = (chosen, isWord) => chosen.flatMap((chunk) =>
      this.#label(chunk) && !isWord(chunk) ? [{ label: this.#label(chunk) }] : this.#wordTerms(folded(chunk)));

    yield terms(chunks, isDoubtful);
    if (wordy.length && wordy.length < chunks.length) yield terms(wordy, isDoubtful);
    if (wordy.some((chunk) => this.#label(chunk) && isDoubtful(chunk))) yield terms(wordy, () => false);
  }
}
