function start(figure) {
  const player = new Player(figure);
  const onClick = (selector, act) => {
    const button = figure.querySelector(selector);
    button.addEventListener("click", () => act(button));
  };
  onClick(".lab-reset", () => {
    player.set();
    player.note();
    announce(player.controls[0], "change");
  });
  onClick(".lab-copy", (button) => copyLink(player, button));
  onClick(".lab-lecture", (button) =>
    "lecture" in figure.dataset ? figure.closest("dialog").close() : lecture(player, button),
  );
  figure.querySelectorAll(".lab-panel").forEach((panel, number) => {
    if (panel.dataset.drag) allowDragging(player, panel, number);
  });
  // Parsing just before a lab is seen keeps both the page's load and the first drag quick.
  const prepare = (entries) => entries.some((entry) => entry.isIntersecting) && player.data;
  new IntersectionObserver(prepare, { rootMargin: "600px" }).observe(figure);
  for (const field of figure.querySelectorAll(":disabled")) field.disabled = false;
  return player;
}

function startAll() {
  const players = [...document.querySelectorAll("figure.lab:not([data-ready])")].map(start);
  if (players.length) keepInAddress(players);
  for (const { figure } of players) figure.dataset.ready = "";
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", startAll);
else startAll();
