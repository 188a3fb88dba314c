import "./panel.css";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {{label: string, icon: import("./icons.js").IconName}} Tab */

/**
 * In the order shown.
 * @satisfies {Record<string, Tab>}
 */
const TABS = {
  ground: { label: "Ground", icon: "ground" },
  traffic: { label: "Traffic", icon: "car" },
  farm: { label: "Farm", icon: "barn" },
  drive: { label: "Drive", icon: "wheel" },
  safety: { label: "Safety", icon: "shield" },
  study: { label: "Study", icon: "bars" },
  terrain: { label: "Terrain", icon: "hills" },
  edit: { label: "Edit", icon: "pencil" },
  layers: { label: "Layers", icon: "layers" },
  site: { label: "Site", icon: "info" },
};

/** @typedef {keyof typeof TABS} TabName */

const phone = matchMedia("(max-width: 760px)");

/**
 * The side panel: a rail of tabs, each with sections that fold. On a phone it is a bottom sheet,
 * folded until a tab is tapped.
 */
export class Panel {
  #root;
  #list = h("div", { class: "tabs", role: "tablist", "aria-label": "Subjects" });
  /** @type {Map<TabName, {tab: HTMLElement, page: HTMLElement}>} */
  #tabs = new Map();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.append(this.#list);
    this.#list.addEventListener("keydown", (event) => this.#moveByKey(event));
  }

  /**
   * Adds a titled section to a tab. A tab appears with its first section. Set the result's `open`
   * to false for a section that is seldom needed.
   * @param {TabName} name
   * @param {string} title
   * @param {import("./dom.js").Child[]} content
   */
  addSection(name, title, ...content) {
    const { page } = this.#tabs.get(name) ?? this.#addTab(name);
    const summary = h("summary", {}, h("h2", {}, title), icon("chevron"));
    const body = h("div", { class: "stack" }, ...content);
    return page.appendChild(h("details", { open: true }, summary, body));
  }

  /** @param {TabName} name */
  show(name) {
    this.#select(name);
    this.#root.classList.add("unfolded");
    this.#tabs.get(name)?.tab.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** Gives a phone's screen back to the map. */
  fold() {
    const hadFocus = phone.matches && this.#root.querySelector(".page :focus-visible");
    this.#root.classList.remove("unfolded");
    if (hadFocus) this.focus();
  }

  /** Puts the keyboard on the chosen tab. */
  focus() {
    for (const { tab, page } of this.#tabs.values()) if (!page.hidden) tab.focus();
  }

  /** @param {TabName} name */
  #addTab(name) {
    const [tabId, pageId] = [`tab-${name}`, `page-${name}`];
    const tab = h(
      "button",
      { type: "button", role: "tab", id: tabId, "aria-controls": pageId },
      icon(TABS[name].icon),
      TABS[name].label,
    );
    const page = h("div", {
      class: "page",
      role: "tabpanel",
      id: pageId,
      "aria-labelledby": tabId,
    });
    tab.addEventListener("click", () => {
      if (phone.matches && !page.hidden) this.#root.classList.toggle("unfolded");
      else this.show(name);
    });
    this.#tabs.set(name, { tab, page });
    this.#list.append(...this.#inOrder().map(([, entry]) => entry.tab));
    this.#root.append(page);
    this.#select(this.#inOrder()[0][0]);
    return { tab, page };
  }

  #inOrder() {
    const names = Object.keys(TABS);
    return [...this.#tabs].sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
  }

  /** @param {TabName} chosen */
  #select(chosen) {
    for (const [name, { tab, page }] of this.#tabs) {
      page.hidden = name !== chosen;
      tab.ariaSelected = String(name === chosen);
      tab.tabIndex = name === chosen ? 0 : -1;
    }
  }

  /** @param {KeyboardEvent} event */
  #moveByKey(event) {
    const entries = this.#inOrder();
    const at = entries.findIndex(([, { page }]) => !page.hidden);
    const [back, on] = [at - 1, (at + 1) % entries.length];
    const next = {
      ArrowLeft: back,
      ArrowUp: back,
      ArrowRight: on,
      ArrowDown: on,
      Home: 0,
      End: -1,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const [name, { tab }] = entries[(next + entries.length) % entries.length];
    this.show(name);
    tab.focus();
  }
}
