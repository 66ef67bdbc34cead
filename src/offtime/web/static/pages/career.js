document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

// The timeline grows downwards, so its newest year is kept in view.
function followTimeline() {
  const side = document.querySelector("#panel-service-record")?.closest(".side");
  const present = side?.querySelector(".present");
  if (!present) return;
  side.scrollTop += present.getBoundingClientRect().bottom - side.getBoundingClientRect().bottom + 32;
}
document.addEventListener("offtime:updated", followTimeline);
followTimeline();
