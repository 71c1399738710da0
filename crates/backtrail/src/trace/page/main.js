// The controls. One number, the step, decides what all three panes show.

const data = JSON.parse(byId("data").textContent);
const search = new Search(data);
const tree = new Tree(byId("tree"), search, (node) => go(node.step, { follow: false }));
const stage = new Stage(byId("stage"), data.stage);
const log = new Log(byId("log"), search.steps, go);
const last = search.steps.length - 1;
const solves = (step) => step.solves;
let at = 0;
let player = null;
let linking = null;

function go(index, { follow = true, playing = false } = {}) {
  if (index === null) return pause();
  if (!playing) pause();
  at = clamp(index, 0, last);
  const [{ node }, scene] = [search.steps[at], search.sceneAt(at)];
  const state = node.kind === "rejected" ? node.parent : node;
  byId("caption").textContent = scene.caption || (data.stage ? "" : state.text);
  tree.show(node, at, follow);
  stage.show(scene, node.place);
  log.show(at);
  byId("slider").value = at;
  byId("link").textContent = `step ${at} of ${last}`;
  byId("link").href = `#step=${at}`;
  byId("fold").textContent = tree.current.folded ? "Unfold" : "Fold";
  byId("focus").setAttribute("aria-pressed", tree.focused);
  byId("fold").disabled = tree.current.children.length === 0;
  byId("solution").disabled = search.find(at, 1, solves) === null;
  // Browsers ration changes of address, so it follows only once the stepping rests.
  clearTimeout(linking);
  if (location.protocol !== "about:") linking = setTimeout(() => history.replaceState(null, "", `#step=${at}`), 150);
}

/** Stepping passes over the inside of folded subtrees. */
const neighbor = (direction) => search.find(at, direction, (step) => !step.node.cover);

function pause() {
  clearInterval(player);
  player = null;
  byId("play").textContent = "Play";
}

function play() {
  if (player) return pause();
  if (at === last) go(0);
  player = setInterval(() => go(neighbor(1), { playing: true }), 1000 / byId("speed").value);
  byId("play").textContent = "Pause";
}

function save() {
  const link = Object.assign(document.createElement("a"), { download: "tree.svg" });
  link.href = URL.createObjectURL(tree.picture());
  link.click();
}

function setDark(dark) {
  document.documentElement.classList.toggle("dark", dark);
  byId("theme").textContent = dark ? "Light" : "Dark";
}

function followLink() {
  go(Number(/^#step=(\d+)$/.exec(location.hash)?.[1] ?? 0));
}

/** Each action's button and keys. */
const actions = [
  ["first", ["home"], () => go(0)],
  [null, ["end"], () => go(last)],
  ["back", ["arrowleft", "arrowup", "pageup"], () => go(neighbor(-1))],
  ["forward", ["arrowright", "arrowdown", "pagedown"], () => go(neighbor(1))],
  ["play", [" "], play],
  ["solution", ["n"], () => go(search.find(at, 1, solves))],
  [null, ["p"], () => go(search.find(at, -1, solves))],
  ["fold", ["f"], () => { tree.toggle(tree.current); go(at); }],
  ["focus", ["a"], () => { tree.focus(!tree.focused); go(at); }],
  ["zoom-in", ["+", "="], () => tree.zoom(1.3)],
  ["zoom-out", ["-"], () => tree.zoom(1 / 1.3)],
  ["fit", ["0"], () => tree.fit()],
  ["theme", ["d"], () => setDark(!document.documentElement.classList.contains("dark"))],
  ["save", [], save],
];
for (const [id, , action] of actions) {
  if (!id) continue;
  byId(id).onclick = (event) => {
    // After a click with the mouse, Space should play rather than press this button again.
    if (event.detail) event.currentTarget.blur();
    action();
  };
}
onkeydown = (event) => {
  const owned = event.target.matches(event.key === " " ? "button, select" : "select");
  if (owned || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = actions.find(([, keys]) => keys.includes(event.key.toLowerCase()))?.[2];
  if (action) event.preventDefault();
  action?.();
};
byId("slider").max = last;
byId("slider").oninput = ({ target }) => go(Number(target.value));
byId("speed").onchange = () => {
  if (!player) return;
  pause();
  play();
};
onhashchange = followLink;
onresize = () => go(at, { playing: true });

const [root, darkness] = [search.nodes[0], matchMedia("(prefers-color-scheme: dark)")];
darkness.onchange = () => setDark(darkness.matches);
setDark(darkness.matches);
document.title = byId("title").textContent = data.title;
byId("notice").textContent = data.notice;
byId("summary").textContent = describeCounts({
  ...root.below,
  solutions: root.below.solutions + (root.kind === "solution"),
});
followLink();
tree.fit(0.7);
go(at);
