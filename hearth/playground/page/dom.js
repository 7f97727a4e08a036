// Elements are made only here, and strings always become text, so no name in a scene can become markup.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const spaced = (name) => name.replace(/^minecraft:/, "").replaceAll("_", " ");

export const terms = (pairs) => pairs.flatMap(([name, value, id]) => [html("dt", {}, name), html("dd", { id }, value)]);

/** Buttons with `aria-controls` choose among panels. Gives a function that shows one by its id. */
export function tabs(list) {
  const buttons = [...list.children];
  const show = (id) => {
    for (const button of buttons) {
      const panel = button.getAttribute("aria-controls");
      button.setAttribute("aria-selected", panel === id);
      button.tabIndex = panel === id ? 0 : -1;
      byId(panel).hidden = panel !== id;
    }
  };
  buttons.forEach((button, place) => {
    button.addEventListener("click", () => show(button.getAttribute("aria-controls")));
    button.addEventListener("keydown", ({ key }) => {
      const next = { ArrowLeft: buttons.at(place - 1), ArrowRight: buttons[(place + 1) % buttons.length] }[key];
      next?.focus();
      next?.click();
    });
  });
  buttons[0].click();
  return show;
}
