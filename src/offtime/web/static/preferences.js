// Not a module: it must run before the first paint, or the wrong paper would flash.
document.documentElement.classList.add("has-script");
Object.assign(document.documentElement.dataset, JSON.parse(localStorage.getItem("preferences") ?? "{}"));
