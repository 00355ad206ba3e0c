// Shows the theorem, definition, exercise or equation that a link names, on hover or focus.
(() => {
  "use strict";

  const { root, version } = document.documentElement.dataset;
  const REFERENCE = 'article a.internal[href*="#"]:not(.lab-link, .preview a)';
  const GAP = 6;
  const box = Object.assign(document.createElement("div"), { id: "preview", className: "preview", role: "tooltip" });
  const requests = new Map();
  let wanted, timer;

  // A page's statements come as a script, since a page opened from a folder cannot fetch.
  function statementsOf(page) {
    if (!requests.has(page)) {
      const script = document.createElement("script");
      script.src = `${root}_static/previews/${page}.js?v=${version}`;
      requests.set(page, new Promise((done) => (script.onload = () => done(script.statements))));
      script.onerror = () => requests.delete(page);
      document.head.append(script);
    }
    return requests.get(page);
  }

  function hide() {
    clearTimeout(timer);
    wanted?.removeAttribute("aria-describedby");
    wanted = undefined;
    box.remove();
  }

  // On whichever side of the link it fits, or else has more room, and never over the link.
  function position(link) {
    const { top, bottom } = link.getBoundingClientRect();
    const above = top - Math.max(0, document.querySelector(".bar").getBoundingClientRect().bottom) - 2 * GAP;
    const below = innerHeight - bottom - 2 * GAP;
    box.style.maxHeight = "";
    const goesBelow = box.offsetHeight <= below || below >= above;
    box.style.maxHeight = `${goesBelow ? below : above}px`;
    const origin = box.offsetParent.getBoundingClientRect().top;
    box.style.top = `${(goesBelow ? bottom + GAP : top - GAP - box.offsetHeight) - origin}px`;
  }

  async function show(link) {
    hide();
    wanted = link;
    const page = link.pathname.match(/([^/]*?)(\.html)?$/)[1];
    const statement = (await statementsOf(page))[decodeURIComponent(link.hash.slice(1))];
    if (wanted !== link || !statement) return;
    box.innerHTML = statement;
    link.closest("article").append(box);
    link.setAttribute("aria-describedby", box.id);
    position(link);
  }

  addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType === "touch") return;
    const link = target.closest(REFERENCE);
    clearTimeout(timer);
    if (link && link !== wanted) timer = setTimeout(show, 120, link);
    // The delay lets the pointer cross from the link to its preview.
    else if (wanted && !link && !box.contains(target) && !wanted.matches(":focus-visible")) timer = setTimeout(hide, 250);
  });
  addEventListener("focusin", ({ target }) => {
    if (target.matches(REFERENCE) && target.matches(":focus-visible")) show(target);
    else if (!box.contains(target)) hide();
  });
  addEventListener("click", ({ target }) => (target.closest("a") || !box.contains(target)) && hide());
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") hide();
    // Focus stays on the link, so the arrows scroll a preview that is taller than its room.
    const step = { ArrowDown: 60, ArrowUp: -60 }[event.key];
    if (step && event.target === wanted && box.scrollHeight > box.clientHeight) {
      event.preventDefault();
      box.scrollBy(0, step);
    }
  });
})();
