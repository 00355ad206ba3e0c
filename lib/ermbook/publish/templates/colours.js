// In the page's head, so that the first paint already has the reader's colours.
function setColours(mode) {
  const dark = mode === "auto" ? matchMedia("(prefers-color-scheme: dark)").matches : mode === "dark";
  Object.assign(document.documentElement.dataset, { mode, theme: dark ? "dark" : "light" });
}
try {
  setColours(localStorage.getItem("mode") || "auto");
} catch {
  setColours("auto"); // Storage is blocked.
}
