// Joins the built pages' articles into one document, after a title page and the contents.
([pages, words]) => {
  const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  document.title = words.title;
  document.documentElement.lang = words.language;
  const cover = add(document.body, "header");
  add(cover, "h1", { textContent: words.title });
  add(cover, "p", { textContent: words.subtitle, className: "subtitle" });
  add(cover, "p", { textContent: words.about, className: "about" });
  if (words.site) add(add(cover, "p", { className: "site" }), "a", { href: words.site, textContent: words.site });
  const contents = add(document.body, "nav");
  add(contents, "h1", { textContent: words.contents });

  const headings = [];
  for (const [name, source] of pages) {
    const article = new DOMParser().parseFromString(source, "text/html").querySelector("article");
    article.querySelectorAll("script, .headerlink, .toctree-wrapper, .sd-summary-state-marker").forEach((e) => e.remove());
    article.querySelectorAll("details").forEach((fold) => (fold.open = true));
    article.querySelectorAll("[id]").forEach((element) => (element.id = `${name}--${element.id}`));
    article.id = `${name}--`;
    for (const link of article.querySelectorAll("a[href]")) {
      const address = link.getAttribute("href");
      if (URL.canParse(address)) continue;
      // Only the site has the downloads, and only there can a link move a lab's controls.
      const [inBook, page, setting, place] = address.match(/^(?:([\w-]+)\.html)?(\?[^#]*)?(?:#(.*))?$/) ?? [];
      if (words.site && (!inBook || setting)) link.href = new URL(address, `${words.site}chapters/${name}.html`);
      else if (inBook) link.setAttribute("href", `#${page ?? name}--${place ?? ""}`);
      else link.removeAttribute("href");
    }
    for (const heading of article.querySelectorAll("h1, h2")) {
      heading.id = `heading-${headings.length}`;
      const top = heading.tagName === "H1";
      headings.push({ id: heading.id, top, text: heading.textContent });
      const entry = add(contents, "a", { href: `#${heading.id}`, className: top ? "top" : "" });
      add(entry, "span", { innerHTML: heading.innerHTML });
      add(entry, "span", { className: "page" });
    }
    document.body.append(article);
  }
  // The hidden MathML has given the headings their text, and would only be printed twice.
  document.querySelectorAll("mjx-assistive-mml").forEach((element) => element.remove());

  window.fitFormulas = () => {
    for (const formula of document.querySelectorAll("div.math mjx-container")) {
      const ratio = formula.clientWidth / formula.firstElementChild.offsetWidth;
      if (ratio < 1) formula.style.fontSize = `${105 * ratio}%`;
    }
  };
  window.numberContents = (numbers) => {
    for (const entry of contents.querySelectorAll("a")) entry.lastChild.textContent = numbers[entry.hash.slice(1)];
  };
  return headings;
}
