/**
 * Files as the library takes them.
 * @param {File[]} files
 */
export const readFiles = (files) =>
  Promise.all(
    files.map(async (file) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    })),
  );
