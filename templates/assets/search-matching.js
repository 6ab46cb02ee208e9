// Which places answer a query, and in what order. MiniSearch does the matching of words.

rulewright.searcher = (pages, { endings, gameOf }) => {
  // What a place is worth when the query is its name.
  const WEIGHTS = { rule: 1.2, section: 1, entry: 1, table: 0.9, term: 0.6, explorer: 0.4 };
  // A section is also known by the rules that its examples play, though less well than by its heading.
  const PLAYED = 0.62;
  const SAME_GAME = 2;
  const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };
  // Thai, Lao, Chinese and Japanese put no spaces between words, so pairs of letters stand in for them.
  const UNSPACED = /([\u0e00-\u0eff\u2e80-\u9fff]+)/u;
  const WORD = /[\p{L}\p{N}\p{M}]+/gu;

  const folded = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u00ad\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g, "")
      .replace(/[ßæœøłđðþıς]/g, (letter) => PLAIN[letter])
      .normalize("NFC");

  const pairs = (run) => Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2));

  function wordsOf(text) {
    const words = folded(text).match(WORD) ?? [];
    if (!UNSPACED.test(text)) return words;
    return words.flatMap((word) => word.split(UNSPACED).flatMap((run, at) => (at % 2 ? pairs(run) : run || [])));
  }

  const places = pages.flatMap(([address, weight, rows]) => {
    const game = gameOf(address);
    const page = rows[0][2];
    return rows.map(([kind, anchor, name, text = "", unshown = "", rules = ""]) => ({
      address: anchor ? `${address}#${encodeURIComponent(anchor)}` : address,
      trail: [...new Set([game?.title, page])].filter((step) => step && step !== name),
      weight: weight * WEIGHTS[kind],
      ...{ game, kind, name, text, unshown, rules },
    }));
  });
  places.forEach((place, id) => (place.id = id));

  const names = places.flatMap((place) => [
    { place, name: place.name, weight: 1 },
    ...(place.rules ? place.rules.split("\n") : []).map((name) => ({ place, name, weight: PLAYED })),
  ]);
  const index = (fields) => new MiniSearch({ fields, tokenize: wordsOf, processTerm: (word) => word });
  const byName = index(["name"]);
  const byText = index(["name", "trail", "text", "unshown"]);
  byName.addAll(names.map(({ name }, id) => ({ id, name })));

  // The word, what starts with it, its singular and, with slips, what is that near.
  function spellings(word, slips) {
    const stems = endings.filter((end) => word.endsWith(end) && word.length - end.length > 2);
    const allowed = /\d/.test(word) ? 0 : Math.min(slips, Math.floor((word.length - 1) / 2));
    // Two letters changing places is one slip of the thumb, though it is two edits.
    const swap = (_, at) => word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2);
    const swapped = allowed ? Array.from({ length: word.length - 1 }, swap) : [];
    return {
      combineWith: "OR",
      queries: [
        { queries: [word], prefix: word.length > 1 || UNSPACED.test(word), fuzzy: allowed },
        ...stems.map((end) => word.slice(0, -end.length)),
        { queries: swapped, fuzzy: Math.max(0, allowed - 1) },
      ],
    };
  }

  const ask = (among, words, slips, combineWith = "AND") =>
    among.search(
      { combineWith, queries: words.map((word) => spellings(word, slips)) },
      { boost: { name: 3, trail: 0.5, unshown: 0.2 } },
    );

  // How much of a name the query is: "spiral" is most of "The Spiral", and little of a long title.
  function share(name, terms, words) {
    const own = wordsOf(name);
    const length = (list) => list.join("").length;
    const matched = own.filter((word) => terms.includes(word));
    const exact = matched.every((word) => words.includes(word));
    const typed = Math.min(1, (length(words) + 2) / length(matched));
    return Math.sqrt((length(matched) / length(own)) * typed) * (exact ? 1 : 0.95);
  }

  function find(query, here) {
    const words = [...new Set(wordsOf(query.slice(0, 100)))].slice(0, 12);
    const ranked = (results) =>
      results
        .map((each) => ({ ...each, worth: each.worth * each.place.weight * (here && each.place.game === here ? SAME_GAME : 1) }))
        .sort((first, second) => second.worth - first.worth || first.place.id - second.place.id);
    const named = (slips) =>
      ranked(
        ask(byName, words, slips).map(({ id, terms }) => {
          const { place, name, weight } = names[id];
          return { place, terms, isNamed: true, worth: weight * share(name, terms, words) };
        }),
      );
    const mentioned = (slips, combineWith) =>
      ranked(ask(byText, words, slips, combineWith).map(({ id, terms, score }) => ({ place: places[id], terms, worth: score })));
    const first = (...tries) => tries.reduce((found, next) => (found.length ? found : next()), []);

    // Slips are looked for only where the words as typed fall short, and never come before them.
    const [exactNames, exactTexts] = [named(0), mentioned(0)];
    const nearNames = exactNames.length ? [] : first(() => named(1), () => named(2));
    const nearTexts = exactTexts.length ? [] : first(() => mentioned(1), () => mentioned(2), () => mentioned(0, "OR"));
    const seen = new Set();
    return [...exactNames, ...exactTexts, ...nearNames, ...nearTexts].filter(({ place }) => {
      // A rule that is printed on two pages is one result.
      const key = place.text ? `${place.game?.folder} ${place.name}\n${place.text}` : place;
      return !seen.has(key) && seen.add(key);
    });
  }

  // The spans of a text that are among these terms, each as its start and end.
  function spans(text, terms) {
    const unspaced = terms.filter((term) => UNSPACED.test(term));
    const found = [...text.matchAll(WORD)].flatMap(({ 0: word, index: start }) => {
      if (terms.includes(folded(word))) return [[start, start + word.length]];
      const inside = unspaced.map((term) => [word.indexOf(term), term.length]).filter(([at]) => at >= 0);
      return inside.map(([at, length]) => [start + at, start + at + length]);
    });
    return found.sort(([first], [second]) => first - second);
  }

  // Names can be searched at once. A long book's text is read in pieces, so that typing stays smooth.
  const whole = byText.addAllAsync(places, { chunkSize: 100 });
  return { find, spans, whole };
};
