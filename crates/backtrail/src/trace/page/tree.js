// The tree pane. Each leaf has a row of its own, so folding never moves anything sideways, and
// only the nodes in sight are drawn.

const ROW = 26;
const CHARACTER = 7.3;
const BEND = 28;
const MOST_DRAWN = 1500;
/** In a larger tree, siblings are too far apart to see together unless their subtrees are folded. */
const MOST_UNFOCUSED = 400;

class Tree {
  constructor(element, search, onPick) {
    Object.assign(this, { element, nodes: search.nodes, onPick, step: 0 });
    this.view = { x: 0, y: 0, scale: 1 };
    this.current = this.nodes[0];
    this.trail = new Set([this.current]);
    this.focused = this.nodes.length > MOST_UNFOCUSED;
    this.measure();
    this.arrange();
    this.listen();
  }

  measure() {
    this.columns = [];
    for (const node of this.nodes) {
      const lines = node.text.trimEnd().split("\n");
      const few = lines.length <= 4 ? lines : ["solution"];
      node.lines = few.map((line) => clip(line, 40));
      node.short = clip(node.label, 40);
      const width = CHARACTER * Math.max(...node.lines.map((line) => line.length));
      const height = 14 * node.lines.length;
      const oval = node.kind === "solution";
      node.width = oval ? 1.4 * width + 8 : width + 14;
      node.height = oval ? 1.4 * height + 8 : height + 6;
      const column = (this.columns[node.depth] ??= { label: 0, width: 0 });
      column.label = Math.max(column.label, CHARACTER * node.short.length + 10);
      column.width = Math.max(column.width, node.width);
    }
    this.width = -BEND - this.columns[0].label;
    for (const column of this.columns) {
      column.left = this.width + BEND + column.label;
      this.width = column.left + column.width;
    }
    // Room for the counts beside a folded node.
    if (this.focused) this.width += 120;
  }

  /** Gives each node outside the folds its height. */
  arrange() {
    this.shown = [];
    this.height = 0;
    const isOpen = (node) => node.children.length > 0 && !this.isFolded(node);
    for (const stack = [this.nodes[0]]; stack.length; ) {
      const node = stack.pop();
      this.shown.push(node);
      if (isOpen(node)) {
        for (let at = node.children.length; at--; ) stack.push(node.children[at]);
      } else {
        node.y = this.height + Math.max(ROW, node.height + 6) / 2;
        this.height = 2 * node.y - this.height;
      }
      // The counts go under a node, where they may run on past its column.
      if (this.isFolded(node) || (node.hidden && !isOpen(node))) this.height += 16;
    }
    for (const node of this.shown.filter(isOpen).reverse()) {
      node.y = (node.children[0].y + node.children.at(-1).y) / 2;
    }
  }

  isFolded(node) {
    return node.children.length > 0 && (node.folded || (this.focused && !this.trail.has(node)));
  }

  /** Folds or unfolds by hand. Each node notes the highest such fold that covers it. */
  toggle(node) {
    node.folded = node.children.length > 0 && !node.folded;
    for (const each of this.nodes.slice(1)) {
      each.cover = each.parent.cover ?? (each.parent.folded ? each.parent : null);
    }
    this.stale = true;
  }

  focus(focused) {
    Object.assign(this, { focused, stale: true });
  }

  show(node, step, follow) {
    Object.assign(this, { current: node.cover ?? node, step });
    this.trail = new Set();
    for (let above = this.current; above; above = above.parent) this.trail.add(above);
    if (this.focused || this.stale) {
      // The nearest node that was on show stays where it was.
      const shown = new Set(this.shown);
      let anchor = this.current;
      while (!shown.has(anchor)) anchor = anchor.parent;
      const before = anchor.y;
      this.arrange();
      this.view.y += anchor.y - before;
      this.stale = false;
    }
    if (follow) this.follow();
    this.draw();
  }

  /** The pane's size in the tree's own units. */
  extent() {
    const { clientWidth, clientHeight } = this.element.parentNode;
    return [clientWidth / this.view.scale, clientHeight / this.view.scale];
  }

  /** Pans only when the current node nears an edge. */
  follow() {
    const [[width, height], node, view] = [this.extent(), this.current, this.view];
    const { left, label } = this.columns[node.depth];
    if (left - label < view.x - 20 || left + node.width > view.x + width - 10) {
      view.x = clamp(left + node.width - 0.75 * width, -20, Math.max(-20, this.width + 20 - width));
    }
    const margin = Math.min(height / 4, 60);
    if (node.y < view.y + margin / 4 || node.y > view.y + height - margin) view.y = node.y - height / 2;
  }

  /** Shows the whole tree, or else its whole width, unless that would take a scale below `least`. */
  fit(least = 0) {
    const { clientWidth, clientHeight } = this.element.parentNode;
    const usual = parseFloat(getComputedStyle(document.documentElement).fontSize) / 14;
    const across = clientWidth / (this.width + 40);
    const whole = Math.min(across, clientHeight / (this.height + 40));
    const scales = [Math.min(whole, 1.5 * usual), Math.min(across, usual), usual];
    this.view.scale = scales.find((scale) => scale >= least * usual) || 1;
    const [width, height] = this.extent();
    this.view.x = Math.min(-20, (this.width - width) / 2);
    this.view.y = Math.min(-20, (this.height - height) / 2);
    this.draw();
  }

  /** Keeps the point (x, y) of the pane still: by default, the current node. */
  zoom(factor, x, y) {
    const { view } = this;
    x ??= (this.columns[this.current.depth].left - view.x) * view.scale;
    y ??= (this.current.y - view.y) * view.scale;
    const scale = clamp(view.scale * factor, 0.0005, 6);
    view.x += x / view.scale - x / scale;
    view.y += y / view.scale - y / scale;
    view.scale = scale;
    this.draw();
  }

  draw() {
    const [[width, height], { x, y, scale }] = [this.extent(), this.view];
    this.element.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    const inSight = this.shown.filter((node) => {
      const from = node.parent ?? node;
      const across = this.columns[from.depth].left < x + width && this.columns[node.depth].left + 400 > x;
      return across && Math.max(from.y, node.y) > y - 60 && Math.min(from.y, node.y) < y + height + 60;
    });
    const { trail } = this;
    let figures = [];
    if (inSight.length > MOST_DRAWN || scale < 0.2) {
      const branches = inSight.filter((node) => node.parent && node.kind !== "rejected");
      figures.push(svg("path", { class: "outline", d: branches.map((node) => this.branch(node)).join("") }));
      figures.push(this.figure(this.current));
    } else {
      inSight.sort((one, other) => trail.has(one) - trail.has(other));
      figures = inSight.map((node) => {
        const figure = this.figure(node);
        figure.classList.toggle("ahead", node.step > this.step);
        figure.classList.toggle("trail", trail.has(node));
        return figure;
      });
    }
    const { width: wide, height: high } = this.current;
    const halo = { x: this.columns[this.current.depth].left - 5, y: this.current.y - high / 2 - 3 };
    const glow = svg("rect", { class: "halo", ...halo, width: wide + 10, height: high + 6, rx: 8 });
    this.element.replaceChildren(glow, ...figures);
  }

  branch({ parent, depth, y }) {
    const { left, label } = this.columns[depth];
    const [from, bent] = [this.columns[depth - 1].left + parent.width, left - label];
    const middle = bent - BEND / 2;
    return `M${from} ${parent.y}H${bent - BEND}C${middle} ${parent.y} ${middle} ${y} ${bent} ${y}H${left}`;
  }

  figure(node) {
    const { kind, y, width, height, lines } = node;
    const { left, label } = this.columns[node.depth];
    const figure = svg("g", { class: `node ${kind}`, "data-step": node.step });
    figure.node = node;
    if (node.parent) {
      figure.append(svg("path", { class: "branch", d: this.branch(node) }));
      figure.append(svg("text", { class: "label", x: left - label + 3, y: y - 8 }, node.short));
    }
    if (kind === "rejected") {
      figure.append(svg("path", { class: "cross", d: `M${left} ${y - 4}l8 8m0-8l-8 8` }));
    } else if (kind === "solution") {
      figure.append(svg("ellipse", { cx: left + width / 2, cy: y, rx: width / 2, ry: height / 2 }));
    } else {
      figure.append(svg("rect", { x: left, y: y - height / 2, width, height, rx: 4 }));
    }
    const x = left + (kind === "rejected" ? 13 : width / 2);
    lines.forEach((line, row) => {
      figure.append(svg("text", { class: "body", x, y: y + 14 * (row - (lines.length - 1) / 2) }, line));
    });
    if (this.isFolded(node) || node.hidden) {
      const under = y + height / 2 + 9;
      figure.append(svg("path", { class: "fold", d: `M${left} ${under}l9-5v10z` }));
      figure.append(svg("text", { class: "note", x: left + 13, y: under }, describeCounts(node.below)));
    }
    const reach = `M${left - label} ${y - ROW / 2}h${label + width}v${ROW}h${-label - width}z`;
    figure.append(svg("path", { class: "target", d: reach }));
    return figure;
  }

  /** The tree as it is folded now, as a file that stands alone. */
  picture() {
    const [width, height] = [this.width + 260, this.height + 40];
    const root = svg("svg", { class: "tree", width, height, viewBox: `-20 -20 ${width} ${height}` });
    root.append(svg("style", {}, byId("tree-style").textContent));
    root.append(svg("rect", { class: "paper", x: -20, y: -20, width, height }));
    for (const node of this.shown) root.append(this.figure(node));
    return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
  }

  listen() {
    const { element } = this;
    const pointers = new Map();
    const place = ({ clientX, clientY }) => {
      const { left, top } = element.getBoundingClientRect();
      return [clientX - left, clientY - top];
    };
    let press = null;
    let tap = null;
    element.onpointerdown = (event) => {
      element.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, place(event));
      press = pointers.size === 1 ? { node: event.target.closest(".node")?.node, travel: 0 } : null;
    };
    element.onpointermove = (event) => {
      const [was, now] = [pointers.get(event.pointerId), place(event)];
      if (!was) return;
      const other = [...pointers.values()].find((point) => point !== was);
      pointers.set(event.pointerId, now);
      const apart = (one, two) => Math.hypot(one[0] - two[0], one[1] - two[1]);
      if (other) return this.zoom(apart(now, other) / (apart(was, other) || 1), ...other);
      if (press) press.travel += apart(was, now);
      this.view.x -= (now[0] - was[0]) / this.view.scale;
      this.view.y -= (now[1] - was[1]) / this.view.scale;
      this.draw();
    };
    element.onpointerup = element.onpointercancel = (event) => {
      pointers.delete(event.pointerId);
      if (event.type === "pointerup" && press?.node && press.travel < 6) {
        // Drawing replaces the elements, so the browser cannot tell a double click itself.
        const twice = tap?.node === press.node && event.timeStamp - tap.time < 400;
        tap = twice ? null : { node: press.node, time: event.timeStamp };
        if (twice) this.toggle(press.node);
        this.onPick(press.node);
      }
      press = null;
    };
    element.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-clamp(event.deltaY, -100, 100) / 400), ...place(event));
    };
  }
}

