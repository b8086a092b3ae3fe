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
    const parts = trimmed(word).split(/(?<=')|[-/]/).filter(Boolean);
    if (parts.length > 1) return parts.flatMap((part) => this.#wordTerms(part));
    return [{ lemmas: this.#starting(trimmed(word)) }];
  }

  #label(part) {
    const spellings = [part.replace(/^(…|\.\.\.)/, "@"), trimmed(part)];
    return [...spellings, ...spellings.map((text) => text.toLowerCase())]
      .map((text) => this.labels.get(text)).find(Boolean);
  }

  /** The ways to read a search, likeliest first, since `et` may be a word and `ET` a label. */
  *readings(text) {
    let parts = text.split(/\s+/).filter((part) => part && part !== "→");
    const wordy = parts.filter(hasLetter);
    if (wordy.length) parts = parts.filter((part) => folded(part) !== '"');
    const isShouted = text === text.toUpperCase() && !wordy.every((part) => this.#label(part));
    const isDoubtful = (part) =>
      (isShouted || !part.includes(wholeLabel(this.#label(part) ?? ""))) && this.#exactly(folded(trimmed(part))).size > 0;
    const terms = (chosen, isWord) => chosen.flatMap((part) =>
      this.#label(part) && !isWord(part) ? [{ label: this.#label(part) }] : this.#wordTerms(folded(part)));

    yield terms(parts, isDoubtful);
    if (wordy.length && wordy.length < parts.length) yield terms(wordy, isDoubtful);
    if (wordy.some((part) => this.#label(part) && isDoubtful(part))) yield terms(wordy, () => false);
  }
}
