// Finding fragments. A row is an index into the grammar's columns.

const folded = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replace(/[’ʼ]/g, "'")
    .replace(/[«»“”]/g, '"').replaceAll("œ", "oe").replaceAll("æ", "ae");

function pushTo(map, key, value) {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

class Index {
  constructor(grammar) {
    this.grammar = grammar;
    this.orders = new Map([["interest", Uint32Array.from(grammar.brackets.keys())]]);
    const rowsByLeaf = new Map();
    grammar.brackets.forEach((brackets, row) => {
      for (const leaf of brackets.match(/ [^ ()]+\)/g) ?? []) pushTo(rowsByLeaf, leaf, row);
    });
    this.labels = new Set(grammar.labels);
    /** For each word or inflected form, without case and accents, lists of the rows that have it. */
    this.words = new Map();
    const rowsByWord = new Map();
    for (const [leaf, rows] of rowsByLeaf) rowsByWord.set(unescapeWord(leaf.slice(1, -1)), rows);
    for (const [word, rows] of rowsByWord) pushTo(this.words, folded(word), rows);
    for (const [form, lemmas] of grammar.forms) {
      for (const lemma of lemmas) pushTo(this.words, folded(form), rowsByWord.get(lemma) ?? []);
    }
  }

  order(name) {
    if (!this.orders.has(name)) {
      const [column, { count }] = [this.grammar[name], this.grammar];
      const rows = [...column.keys()].sort((a, b) => column[b] - column[a] || count[b] - count[a]);
      this.orders.set(name, rows);
    }
    return this.orders.get(name);
  }

  /** A test for the rows with a word or, if the grammar has none such, a word that starts so. */
  having(word) {
    const keys = this.words.has(word) ? [word] : [...this.words.keys()];
    const found = new Uint8Array(this.grammar.brackets.length);
    for (const key of keys.filter((key) => key.startsWith(word))) {
      for (const rows of this.words.get(key)) for (const row of rows) found[row] = 1;
    }
    return (row) => found[row];
  }

  tests(text) {
    const { brackets } = this.grammar;
    if (/^\(\S/.test(text)) {
      const spaced = text.replace(/\s+/g, " ").replace(/\(([^ ()]+)\)/g, "($1 )").replaceAll("…", "@");
      return [(row) => brackets[row].includes(spaced)];
    }
    return text.split(/\s+/).filter((term) => term && term !== "→").flatMap((term) => {
      const label = term.replace(/^(…|\.\.\.)/, "@");
      if (this.labels.has(label)) {
        const opening = `(${label} `;
        return [(row) => brackets[row].includes(opening)];
      }
      const word = folded(term);
      return (this.words.has(word) ? [word] : word.split(/(?<=')/)).map((part) => this.having(part));
    });
  }

  find({ text, root, kind, size, count, share, order }) {
    const { grammar } = this;
    const tests = this.tests(text.trim());
    if (root) tests.unshift((row) => grammar.root[row] === Number(root));
    if (kind) tests.unshift((row) => grammar.kind[row] === Number(kind));
    for (const [name, least] of Object.entries({ size, count, share })) {
      const [column, floor] = [grammar[name], Number(least)];
      if (floor) tests.unshift((row) => column[row] >= floor);
    }
    return tests.reduce((rows, test) => rows.filter(test), this.order(order));
  }
}
