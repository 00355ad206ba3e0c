// Keeps the reader's place: through a link into a fold, through Back, and into the other language.
// The labs keep their own settings, in the address.
(() => {
  "use strict";

  const article = document.querySelector("article");
  const folds = [...article.querySelectorAll("details")];
  const passages = [...article.querySelectorAll('[id^="p-"], div.math[id], figure.lab[id]')];
  const sectionLinks = [...document.querySelectorAll('#contents a[href^="#"]:not([href="#"])')];
  const twin = document.querySelector(".page-links [rel=alternate]");
  const named = (hash) => document.getElementById(decodeURIComponent(hash.slice(1)));
  const topOf = (element) => element.getBoundingClientRect().top;
  const readingLine = () => parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);

  function firstInSight() {
    const line = readingLine() - 2;
    const below = (passage) => !passage.closest("details:not([open])") && passage.getBoundingClientRect().bottom > line;
    return scrollY ? passages.find(below) : undefined;
  }

  // Where a translation has fewer passages in a section, its last one stands in for the rest.
  function target() {
    const [, section, number] = location.hash.match(/^#p-(\d+)-(\d{1,4})$/) ?? [];
    let found = named(location.hash);
    for (let earlier = number - 1; !found && earlier >= 0; earlier--) found = named(`#p-${section}-${earlier}`);
    return found;
  }

  function land() {
    const element = target();
    const around = folds.filter((fold) => !fold.open && fold.contains(element));
    around.forEach((fold) => (fold.open = true));
    if (around.length || element !== named(location.hash)) element.scrollIntoView();
  }

  function remember() {
    const passage = firstInSight();
    const place = { id: passage?.id, top: passage && topOf(passage), open: folds.map((fold) => fold.open) };
    history.replaceState({ ...history.state, place }, "");
  }

  function restore({ id, top, open }) {
    folds.forEach((fold, number) => (fold.open = open[number]));
    const passage = document.getElementById(id);
    scrollTo(0, passage ? scrollY + topOf(passage) - top : 0);
  }

  function markSection() {
    const line = readingLine() + 2;
    const current = sectionLinks.findLast((link) => topOf(named(link.hash)) < line);
    for (const link of sectionLinks) link.ariaCurrent = link === current ? "location" : null;
  }

  function aimTwin() {
    twin.search = location.search;
    twin.hash = firstInSight()?.id ?? "";
  }

  if (history.state?.place) restore(history.state.place);
  else land();
  addEventListener("hashchange", () => history.state?.place || land());

  // Safari limits how often the history may be written, so this waits for a pause.
  let pause;
  function afterPause() {
    clearTimeout(pause);
    pause = setTimeout(() => [remember, markSection].forEach((step) => step()), 300);
  }
  addEventListener("scroll", afterPause, { passive: true });
  article.addEventListener("toggle", afterPause, true);
  addEventListener("click", ({ target }) => target.closest("a[href]") && remember(), true);
  addEventListener("submit", remember);
  // A link can be opened in a new tab, or copied, without a click.
  for (const type of ["click", "pointerdown", "focus"]) twin?.addEventListener(type, aimTwin);
})();
