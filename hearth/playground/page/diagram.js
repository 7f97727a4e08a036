// The composition as a tree, one level at a time.

import { counted, html, svg } from "./dom.js";

const [WIDTH, ROW, INDENT] = [300, 40, 34];
/** More children of one kind than this are drawn as one group, until it is opened. */
const MOST_ALIKE = 6;

const parentOf = (id) => id.slice(0, Math.max(0, id.lastIndexOf("/")));
const nameOf = (id) => id.slice(id.lastIndexOf("/") + 1) || "scene";
const shortened = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

export class Diagram {
  constructor(holder, { onChoose }) {
    Object.assign(this, { holder, onChoose });
  }

  /** `nodes` are pairs of id and type, parents first. */
  show(nodes) {
    this.children = Map.groupBy(nodes, ([id]) => parentOf(id));
    this.sizes = new Map();
    for (const [id] of nodes.toReversed()) {
      this.sizes.set(parentOf(id), (this.sizes.get(parentOf(id)) ?? 0) + 1 + (this.sizes.get(id) ?? 0));
    }
    this.focus("");
  }

  focus(id, details = null, opened = null) {
    const alike = Map.groupBy(this.children.get(id) ?? [], ([, type]) => type.split(".")[0]);
    const rows = [...alike].flatMap(([kind, members]) =>
      members.length > MOST_ALIKE && kind !== opened
        ? [{ title: `${kind} × ${members.length}`, note: "a group", open: () => this.focus(id, details, kind) }]
        : members.map(([child, type]) => this.#row(child, type)),
    );
    const trail = [id];
    while (trail[0]) trail.unshift(parentOf(trail[0]));
    const step = (each) => html("button", { "aria-pressed": each === id, click: () => this.onChoose(each) }, nameOf(each));
    const hadFocus = this.holder.contains(document.activeElement);
    const tree = svg("svg", { class: "tree", viewBox: `0 0 ${WIDTH} ${ROW * rows.length + 8}` }, rows.flatMap(drawn));
    if (rows.length) tree.append(svg("circle", { cx: 12, cy: 5, r: 4 }));
    this.holder.replaceChildren(...[html("div", { class: "trail" }, trail.map(step)), details, tree].filter(Boolean));
    if (hadFocus) this.holder.querySelector("[aria-pressed=true]").focus();
  }

  #row(id, type) {
    const parts = this.sizes.get(id);
    return { title: nameOf(id), note: type + (parts ? ` · ${counted(parts, "part")}` : ""), open: () => this.onChoose(id) };
  }
}

function drawn({ title, note, open }, place) {
  const top = 8 + ROW * place;
  const keydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), open());
  return [
    svg("path", { d: `M12 5V${top + 9}q0 9 9 9H${INDENT}` }),
    svg(
      "g",
      { role: "button", tabindex: 0, "aria-label": `${title}, ${note}`, click: open, keydown },
      svg("rect", { x: INDENT, y: top, width: WIDTH - INDENT - 2, height: ROW - 4, rx: 6 }),
      svg("text", { x: INDENT + 10, y: top + 15 }, shortened(title, 36)),
      svg("text", { x: INDENT + 10, y: top + 29, class: "quiet" }, shortened(note, 42)),
    ),
  ];
}
