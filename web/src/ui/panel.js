import "./panel.css";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {{label: string, icon: import("./icons.js").IconName}} Tab */

/** @satisfies {Record<string, Tab>} */
const TABS = {
  ground: { label: "Ground", icon: "ground" },
  traffic: { label: "Traffic", icon: "car" },
  layers: { label: "Layers", icon: "layers" },
  site: { label: "Site", icon: "info" },
};

/** @typedef {keyof typeof TABS} TabName */

const phone = matchMedia("(max-width: 760px)");

/** The tabbed side panel. On a phone it is a bottom sheet, folded until a tab is tapped. */
export class Panel {
  #root;
  #list = h("div", { class: "tabs", role: "tablist" });
  /** @type {Map<TabName, {tab: HTMLElement, page: HTMLElement}>} */
  #tabs = new Map();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.append(this.#list);
    this.#list.addEventListener("keydown", (event) => this.#moveByKey(event));
  }

  /**
   * Adds a titled section to a tab. A tab appears with its first section.
   * @param {TabName} name
   * @param {string} title
   * @param {import("./dom.js").Child[]} content
   */
  addSection(name, title, ...content) {
    const { page } = this.#tabs.get(name) ?? this.#addTab(name);
    return page.appendChild(h("section", {}, h("h2", {}, title), ...content));
  }

  /** @param {TabName} name */
  show(name) {
    this.#select(name);
    this.#root.classList.add("unfolded");
  }

  /** Gives a phone's screen back to the map. */
  fold() {
    this.#root.classList.remove("unfolded");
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
    this.#list.append(tab);
    this.#root.append(page);
    this.#select([...this.#tabs.keys()][0]);
    return { tab, page };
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
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!move) return;
    const entries = [...this.#tabs];
    const at = entries.findIndex(([, { page }]) => !page.hidden);
    const [name, { tab }] = entries[(at + move + entries.length) % entries.length];
    this.show(name);
    tab.focus();
  }
}
