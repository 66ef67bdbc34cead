// Finding an oracle table by name. Enter rolls on the first that is left.

function filter() {
  const words = document.getElementById("oracle-find")?.value.toLowerCase().split(/\s+/);
  if (!words) return;
  for (const group of document.querySelectorAll(".oracle-group")) {
    const heading = group.querySelector("h2").textContent;
    for (const link of group.querySelectorAll("a")) {
      link.hidden = !words.every((word) => `${link.textContent} ${heading}`.toLowerCase().includes(word));
    }
    group.hidden = !group.querySelector("a:not([hidden])");
  }
}

document.addEventListener("input", ({ target }) => target.id === "oracle-find" && filter());
document.addEventListener("offtime:updated", filter);
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "oracle-find") return;
  const first = document.querySelector(".oracle-group a:not([hidden])");
  event.preventDefault();
  first?.focus();
  first?.click();
});
