/**
 * Work that follows a stream of changes. The wait starts once the last turn is done, so a slow
 * one never crowds the next, and the last change is never missed.
 * @param {number} wait_ms
 * @param {() => Promise<unknown>} work must not reject
 * @returns {() => void} asks for a turn
 */
export function paced(wait_ms, work) {
  let [isPending, isStale] = [false, false];
  return function ask() {
    isStale = true;
    if (isPending) return;
    isPending = true;
    setTimeout(async () => {
      isStale = false;
      await work();
      isPending = false;
      if (isStale) ask();
    }, wait_ms);
  };
}
