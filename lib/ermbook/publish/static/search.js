// Lists the passages that hold every word of a query, and marks those words where a result lands.
// A word may stand anywhere in a passage, so Chinese needs no dictionary.
(() => {
  "use strict";

  const words = JSON.parse(document.getElementById("words").textContent);
  const query = new URLSearchParams(location.search);
  const EXCERPT = 220;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // Case, accents, the kinds of dash and apostrophe, and -ize for -ise. No character changes its place.
  const fold = (text) =>
    text
      .replace(/[À-ɏ！-～]/g, (letter) => letter.normalize("NFKD")[0])
      .toLowerCase()
      .replace(/[–−]/g, "-")
      .replaceAll("’", "'")
      .replaceAll("iz", "is");
  const termsOf = (text) => fold(text).match(/\p{sc=Han}+|[^\s"“”\p{sc=Han}]+/gu) ?? [];

  const literally = (term) => term.replace(/[^\p{L}\d]/gu, "\\$&");
  const phraseOf = (terms) => new RegExp(`(?<![a-z])${terms.map(literally).join(" ?")}`);

  // Every stretch of the text that is a term, as [start, end], in order and without overlaps.
  function hits(text, terms) {
    const escaped = [...terms].sort((a, b) => b.length - a.length).map(literally);
    return [...fold(text).matchAll(new RegExp(escaped.join("|"), "g"))].map((hit) => [hit.index, hit.index + hit[0].length]);
  }

  // A word may run through several nodes, as code and emphasis do.
  function mark(element, terms) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const pieces = [];
    let text = "";
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (node.parentElement.closest("script, svg, button, .lab-controls, .lab-readouts")) continue;
      pieces.push({ node, start: text.length, end: (text += node.data).length });
    }
    for (const [from, to] of hits(text, terms).reverse()) {
      for (const { node, start, end } of pieces.filter((piece) => piece.start < to && piece.end > from)) {
        const formula = node.parentElement.closest("mjx-container");
        formula?.classList.add("found");
        if (formula) continue;
        const range = new Range();
        range.setStart(node, Math.max(from, start) - start);
        range.setEnd(node, Math.min(to, end) - start);
        range.surroundContents(make("mark", { className: "found" }));
      }
    }
  }

  function excerpt(text, terms) {
    const first = fold(text).match(phraseOf(terms))?.index ?? hits(text, terms)[0][0];
    const from = Math.max(0, Math.min(first - EXCERPT / 4, text.length - EXCERPT));
    let cut = text.slice(from, from + EXCERPT);
    if (from) cut = `…${cut.replace(/^\w{0,20}[ ,.]*/, "")}`;
    return from + EXCERPT < text.length ? `${cut.replace(/\w{0,20}$/, "")}…` : cut;
  }

  function find(terms) {
    const phrase = phraseOf(terms);
    const score = ({ folded, weight }) => weight + 4 * phrase.test(folded);
    const found = window.passages.filter((passage) => {
      passage.folded ??= fold(passage.text);
      return terms.every((term) => passage.folded.includes(term));
    });
    return found.map((passage) => [score(passage), passage]).sort((a, b) => b[0] - a[0]).map((pair) => pair[1]);
  }

  function result({ page, anchor, where, text }, asked, terms) {
    const item = make("li");
    const href = `${page}.html?${new URLSearchParams({ highlight: asked })}#${anchor}`;
    item.append(make("a", { href, textContent: where }), make("p", { textContent: excerpt(text, terms) }));
    mark(item.lastChild, terms);
    return item;
  }

  function startSearchPage(list) {
    const box = document.querySelector("input[name=q]");
    let pause;
    function show() {
      const terms = termsOf(box.value);
      const found = terms.length ? find(terms) : [];
      const summary = found.length ? words.found.replace("{count}", found.length) : words.nothing;
      list.previousElementSibling.textContent = terms.length ? summary : "";
      list.replaceChildren(...found.map((passage) => result(passage, box.value, terms)));
    }
    function search() {
      clearTimeout(pause);
      show();
      history.replaceState(history.state, "", `?${new URLSearchParams({ q: box.value })}`);
    }
    box.addEventListener("input", () => {
      clearTimeout(pause);
      pause = setTimeout(search, 300);
    });
    box.form.addEventListener("submit", (event) => {
      event.preventDefault();
      search();
    });
    box.value ||= query.get("q") ?? "";
    if (box.value) show();
    else box.focus();
  }

  function landOnWords(terms) {
    const passage = document.getElementById(location.hash.slice(1));
    if (!passage) return;
    // A section's own anchor is an empty element beside its heading.
    const scope = passage.matches("span") ? passage.parentElement.querySelector("h1, h2, h3, h4") : passage;
    mark(scope, terms);
    const first = scope.querySelector(".found");
    if (history.state?.place || !first) return;
    const bringIn = () => first.scrollIntoView({ block: "center" });
    bringIn();
    // The browser holds to the address's anchor until the page has loaded.
    addEventListener("load", bringIn);
  }

  const list = document.querySelector("ul.search");
  const sought = termsOf(query.get("highlight") ?? "");
  if (list) addEventListener("DOMContentLoaded", () => startSearchPage(list));
  else if (sought.length) landOnWords(sought);
})();
