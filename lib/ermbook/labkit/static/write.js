// Splitting markup here leaves its attribute values and its texts at the odd positions.
const VALUE = /(="[^"]*"|>[^<]+)/;
const written = new WeakMap();

const valueNodes = (parent) =>
  [...parent.childNodes].flatMap((node) =>
    node.attributes ? [...node.attributes, ...valueNodes(node)] : node,
  );

// Children that are as they were, such as a layer's entries in the key, stay in place.
function replaceChanged(target, markup) {
  const fresh = Object.assign(target.cloneNode(), { innerHTML: markup });
  const olds = [...target.childNodes];
  for (const node of [...fresh.childNodes]) {
    const old = olds.shift();
    if (!old) target.append(node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  }
  for (const old of olds) old.remove();
}

// As `innerHTML = markup`, but elements are kept when only their values change, which saves
// parsing, styling and laying out those that stay as they were.
function write(target, markup) {
  const old = written.get(target);
  if (markup === old?.markup) return;
  const parts = `>${markup}`.split(VALUE);
  const keeps = (part, at) => part === old.parts[at] || (at % 2 && !part.includes("&"));
  if (parts.length === old?.parts.length && parts.every(keeps)) {
    old.nodes ??= valueNodes(target);
    parts.forEach((part, at) => {
      if (part === old.parts[at]) return;
      old.nodes[at >> 1].nodeValue = part[0] === ">" ? part.slice(1) : part.slice(2, -1);
    });
    Object.assign(old, { markup, parts });
  } else {
    replaceChanged(target, markup);
    written.set(target, { markup, parts });
  }
}
