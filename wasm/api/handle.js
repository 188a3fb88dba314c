import { HeadlandError } from "../base/errors.js";

/** @type {FinalizationRegistry<() => void>} */
const forgotten = new FinalizationRegistry((destroy) => destroy());

/**
 * Something in the core's memory. It is freed once all who hold it have let go, or failing that,
 * some time after it becomes garbage.
 */
export class Handle {
  #address;
  #what;
  #shared;

  /**
   * @param {string} what For messages, such as "site".
   * @param {number} address
   * @param {(address: number) => unknown} destroy
   * @param {Handle} [owner] Kept in the core's memory for as long as this is.
   */
  constructor(what, address, destroy, owner) {
    this.#what = what;
    this.#address = address;
    const ownerShared = owner && owner.#shared;
    this.#shared = countHolders(address, destroy, ownerShared);
    forgotten.register(this, this.#shared.letGo, this);
  }

  get address() {
    if (!this.#address) throw new HeadlandError("disposed", `this ${this.#what} was disposed`);
    return this.#address;
  }

  dispose() {
    if (!this.#address) return;
    this.#address = 0;
    forgotten.unregister(this);
    this.#shared.letGo();
  }
}

/** @typedef {{hold: () => void, letGo: () => void}} Holders */

/**
 * Apart from Handle, so that what the registry keeps does not keep the handle alive.
 * @param {number} address
 * @param {(address: number) => unknown} destroy
 * @param {Holders} [owner]
 * @returns {Holders}
 */
function countHolders(address, destroy, owner) {
  let holders = 1;
  owner?.hold();
  return {
    hold: () => void holders++,
    letGo() {
      if (--holders > 0) return;
      destroy(address);
      owner?.letGo();
    },
  };
}
