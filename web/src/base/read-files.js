/** @param {File} file */
export const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

/**
 * Files as the library takes them.
 * @param {File[]} files
 */
export const readFiles = (files) =>
  Promise.all(files.map(async (file) => ({ name: file.name, bytes: await bytesOf(file) })));
