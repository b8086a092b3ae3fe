// Finding known expressions and fragments. A row is an index into the grammar's columns.

class Index {
  constructor(grammar) {
    this.grammar = grammar;
    this.orders = new Map([["interest", Uint32Array.from(grammar.brackets.keys())]]);
    /** By row, the brackets of all its forms. */
    this.texts = [...grammar.brackets];
    for (const [row, forms] of Object.entries(grammar.forms)) this.texts[row] = forms.map(([text]) => text).join("\n");

    const rowsByLeaf = new Map();
    grammar.brackets.forEach((brackets, row) => {
      for (const leaf of brackets.match(/ [^ ()]+\)/g) ?? []) pushTo(rowsByLeaf, leaf, row);
    });
    /** For each folded word, lists of the rows that have it. */
    this.rows = new Map();
    for (const [leaf, rows] of rowsByLeaf) pushTo(this.rows, folded(unescapeWord(leaf.slice(1, -1))), rows);
    for (const expression of grammar.expressions) {
      const [words, plain] = [expression.lemmas.map(folded), folded(expression.written)];
      // A dictionary may cite more words than the model marks, such as a final preposition.
      Object.assign(expression, { words, plain, sought: [...new Set([...words, ...plain.split(" ")])] });
    }
    const lemmas = new Set([...this.rows.keys(), ...grammar.expressions.flatMap(({ words }) => words)]);
    this.vocabulary = new Vocabulary(lemmas, grammar.labels, grammar.paradigms);
  }

  /** The expressions and the rows that a view asks for. */
  find(view) {
    const text = view.text.trim();
    const [expressions, rows] = [this.#filteredExpressions(view), this.#filteredRows(view)];
    const opening = text.match(/^\([^ ()]+/)?.[0].slice(1).replace("…", "@");
    if (opening && this.grammar.labels.some((label) => label.startsWith(opening))) {
      const spaced = text.replace(/\s+/g, " ").replace(/\(([^ ()]+)\)/g, "($1 )").replaceAll("(…", "(@");
      return { expressions: [], rows: rows.filter((row) => this.texts[row].includes(spaced)) };
    }
    let found;
    for (const terms of this.vocabulary.readings(text)) {
      found = terms.length ? this.#meeting(terms, expressions, rows, view.order) : { expressions, rows };
      if (found.expressions.length || found.rows.length) break;
    }
    // `mise en examen` also finds `mettre en examen`, which must not come first.
    const typed = trimmed(folded(text)).trim();
    found.expressions.sort((a, b) => (b.plain === typed) - (a.plain === typed));
    return found;
  }

  /** An expression is *named* if all its words were typed. Then the fragments that build it come first. */
  #meeting(terms, expressions, rows, order) {
    const has = ({ label, sought }, term) => (term.lemmas ? sought.some((word) => term.lemmas.has(word)) : term.label === label);
    const isNamed = ({ words }) => words.every((word) => terms.some(({ lemmas }) => lemmas?.has(word)));
    const whole = expressions.filter((expression) => terms.every((term) => has(expression, term)));
    // A user may type more words than an expression has, such as a determiner.
    const isAllWords = terms.every(({ lemmas }) => lemmas?.size);
    const named = whole.length || !isAllWords ? whole.filter(isNamed)
      : expressions.filter(isNamed).sort((a, b) => b.words.length - a.words.length);
    const builders = new Set(named.flatMap((expression) => expression.builders));
    // Labels are slower to test than words, so they come last.
    const tests = terms.toSorted((a, b) => !a.lemmas - !b.lemmas).map((term) => this.#test(term));
    const isBuilder = new Uint8Array(this.texts.length);
    for (const row of builders) isBuilder[row] = 1;
    const kept = tests.reduce((left, test) => left.filter((row) => isBuilder[row] || test(row)), rows);
    const first = order ? [] : [...builders].filter((row) => kept.includes(row));
    return {
      expressions: [...new Set([...named, ...whole])],
      rows: first.length ? [...new Set([...first, ...kept])] : kept,
    };
  }

  #test({ label, lemmas }) {
    const opening = `(${label} `;
    if (label) return (row) => this.texts[row].includes(opening);
    const found = new Uint8Array(this.texts.length);
    for (const lemma of lemmas) {
      for (const rows of this.rows.get(lemma) ?? []) for (const row of rows) found[row] = 1;
    }
    return (row) => found[row];
  }

  #filteredExpressions({ kind, root, size, count }) {
    if (!["", "mwe", "known"].includes(kind)) return [];
    const [leastSize, leastUses] = [Number(size), Number(count)];
    return this.grammar.expressions.filter(({ label, lemmas, uses }) =>
      (!root || label === root) && lemmas.length >= leastSize && uses >= leastUses);
  }

  #filteredRows({ kind, root, size, count, share, order }) {
    if (kind === "known") return [];
    const { grammar } = this;
    const roots = grammar.labels.map((label) => (!root || label === root) && (kind !== "mwe" || isMwe(label)));
    const kinds = grammar.kinds.map((name) => ["", "mwe", name].includes(kind));
    const tests = root || kind ? [(row) => roots[grammar.root[row]] && kinds[grammar.kind[row]]] : [];
    for (const [name, least] of Object.entries({ size, count, share })) {
      const [column, floor] = [grammar[name], Number(least)];
      if (floor) tests.push((row) => column[row] >= floor);
    }
    return tests.reduce((rows, test) => rows.filter(test), this.#order(order || "interest"));
  }

  #order(name) {
    if (!this.orders.has(name)) {
      const [column, { count }] = [this.grammar[name], this.grammar];
      const rows = [...column.keys()].sort((a, b) => column[b] - column[a] || count[b] - count[a]);
      this.orders.set(name, Uint32Array.from(rows));
    }
    return this.orders.get(name);
  }
}
