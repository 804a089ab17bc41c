// Changes only what differs, so that focus, scrolling and an open list survive a redraw.

function morph(old, next) {
  if (old.nodeName !== next.nodeName) return old.replaceWith(next);
  // Even the same text, written again, would make the browser read a style sheet afresh.
  if (old.isEqualNode(next)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = next.nodeValue);
  if (old.hasAttribute("data-keep") || next.hasAttribute("data-keep")) {
    if (old.getAttribute("data-keep") !== next.getAttribute("data-keep")) old.replaceWith(next);
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, next);
}

function morphChildren(old, next) {
  const had = [...old.childNodes];
  const wanted = [...next.childNodes];
  wanted.forEach((node, i) => (had[i] ? morph(had[i], node) : old.append(node)));
  had.slice(wanted.length).forEach((node) => node.remove());
}
