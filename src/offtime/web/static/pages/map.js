// Panning and zooming the sector map. A gesture only moves a layer that is already drawn; the chart is
// drawn again, sharply, once a zoom has come to rest.

const CLOSEST = 3.5;
const READABLE = 1.25;
const DETAIL = { near: 1.15, middle: 0.6, far: 0 };
const KEYS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SLIP = 5;

function start(view) {
  const sheet = view.querySelector(".map-sheet");
  const chart = sheet.querySelector("svg");
  const { x: left, y: top, width, height } = chart.viewBox.baseVal;
  const worlds = [...chart.querySelectorAll("a.world")].map((link) => {
    const { e, f } = link.transform.baseVal[0].matrix;
    return { link, hex: link.dataset.hex, x: e - left, y: f - top };
  });
  const fingers = new Map();
  // The point of the chart in the middle of the view, and pixels to a unit of the chart.
  let x = 0, y = 0, zoom = 1;
  let drawnAt = 1, resting, travelled = 0, aimed;

  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  const widest = () => Math.min(view.clientWidth / width, view.clientHeight / height);

  function place() {
    x = clamp(x, 0, width);
    y = clamp(y, 0, height);
    const across = Math.round(view.clientWidth / 2 - x * zoom);
    const down = Math.round(view.clientHeight / 2 - y * zoom);
    sheet.style.transform = `translate(${across}px, ${down}px) scale(${zoom / drawnAt})`;
  }

  function redraw() {
    drawnAt = zoom;
    chart.setAttribute("width", width * zoom);
    chart.setAttribute("height", height * zoom);
    view.dataset.detail = Object.keys(DETAIL).find((detail) => zoom >= DETAIL[detail]);
    place();
  }

  function pan(across, down) {
    x -= across / zoom;
    y -= down / zoom;
    place();
  }

  // The point under the pointer stays under it.
  function magnify(factor, pointer) {
    const box = view.getBoundingClientRect();
    const across = pointer ? pointer.x - box.left - box.width / 2 : 0;
    const down = pointer ? pointer.y - box.top - box.height / 2 : 0;
    const next = clamp(zoom * factor, widest(), CLOSEST);
    x += across / zoom - across / next;
    y += down / zoom - down / next;
    zoom = next;
    place();
    clearTimeout(resting);
    resting = setTimeout(redraw, 140);
  }

  function show(hexes) {
    const shown = worlds.filter((world) => hexes.includes(world.hex));
    const span = (axis) => [Math.min, Math.max].map((end) => end(...shown.map((world) => world[axis])));
    const [[west, east], [north, south]] = [span("x"), span("y")];
    [x, y] = [(west + east) / 2, (north + south) / 2];
    zoom = Math.min(READABLE, view.clientWidth / (east - west + 160), view.clientHeight / (south - north + 200));
    redraw();
  }

  function aim() {
    const far = (world) => Math.hypot(world.x - x, world.y - y);
    aimed?.link.classList.remove("aimed");
    aimed = worlds.reduce((best, world) => (far(world) < far(best) ? world : best));
    aimed.link.classList.add("aimed");
    document.querySelector(".map-aim").textContent = aimed.link.querySelector("title").textContent;
  }

  const actions = {
    in: () => magnify(1.4),
    out: () => magnify(1 / 1.4),
    party: () => show([view.dataset.party]),
    all() {
      [x, y, zoom] = [width / 2, height / 2, widest()];
      redraw();
    },
  };
  for (const button of document.querySelectorAll("[data-map]")) {
    button.addEventListener("click", actions[button.dataset.map]);
  }

  view.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = { "+": "in", "=": "in", "-": "out", Home: "party" }[event.key];
    if (event.key in KEYS) pan(...KEYS[event.key].map((way) => way * (event.shiftKey ? 240 : 60) * Math.max(zoom, 0.6)));
    else if (action) actions[action]();
    else if (event.key !== "Enter") return;
    event.preventDefault();
    aim();
    if (event.key === "Enter") location.assign(aimed.link.getAttribute("href"));
  });

  view.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A trackpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
    const turned = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    magnify(Math.exp(-clamp(turned, -150, 150) / 500), { x: event.clientX, y: event.clientY });
  }, { passive: false });

  view.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (!fingers.size) travelled = 0;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  view.addEventListener("pointermove", (event) => {
    const was = fingers.get(event.pointerId);
    if (!was) return;
    const now = { x: event.clientX, y: event.clientY };
    const other = [...fingers.values()].find((finger) => finger !== was);
    fingers.set(event.pointerId, now);
    travelled += Math.hypot(now.x - was.x, now.y - was.y);
    // Capturing at once would take the click away from the world under the pointer.
    if (travelled > SLIP) {
      view.setPointerCapture(event.pointerId);
      view.classList.add("dragged");
    }
    if (!other) return pan(now.x - was.x, now.y - was.y);
    const apart = (finger) => Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
    magnify(apart(now) / apart(was), other);
  });
  for (const ending of ["pointerup", "pointercancel"]) {
    addEventListener(ending, (event) => {
      fingers.delete(event.pointerId);
      view.classList.remove("dragged");
    });
  }
  view.addEventListener("dragstart", (event) => event.preventDefault());
  view.addEventListener("click", (event) => travelled > SLIP && event.preventDefault());
  // Focusing a world would scroll the view under the sheet.
  view.addEventListener("scroll", () => view.scrollTo(0, 0));
  new ResizeObserver(place).observe(view);

  // Coming back from a world's page finds the map as it was left.
  addEventListener("pagehide", () => sessionStorage.setItem(location.href, JSON.stringify([x, y, zoom])));
  const remembered = sessionStorage.getItem(location.href);
  if (remembered && performance.getEntriesByType("navigation")[0].type === "back_forward") {
    [x, y, zoom] = JSON.parse(remembered);
    redraw();
  } else {
    show((view.dataset.show || view.dataset.party).split(" "));
  }
}

document.querySelectorAll(".map-view").forEach(start);
