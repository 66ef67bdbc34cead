// The journal page: turning to a date, and lighting up the words that were searched for.

document.getElementById(document.getElementById("leaves")?.dataset.at)?.scrollIntoView();

// Firefox had no highlights until 2025.
if (document.getElementById("found") && CSS.highlights) {
  const words = document.querySelector(".search [name=q]").value.toLowerCase().split(/\s+/).filter(Boolean);
  const texts = document.createTreeWalker(document.querySelector(".book"), NodeFilter.SHOW_TEXT);
  const found = new Highlight();
  for (let node; (node = texts.nextNode()); ) {
    const text = node.data.toLowerCase();
    for (const word of words) {
      for (let at = -1; (at = text.indexOf(word, at + 1)) >= 0; ) {
        found.add(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + word.length }));
      }
    }
  }
  CSS.highlights.set("found", found);
}
