// Where on the disk a site's files were read from.
import { realpath } from "node:fs/promises";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { local } from "#platform";
import { HeadlandError } from "../api/errors.js";
import { pathInFolder, SITE_FILE } from "../formats/site-files.js";

/** @import {SiteFiles, SiteSource} from "../formats/site-files.js" */

export const followLinksOption = {
  "follow-links": { help: "allow symbolic links that lead out of the site's folder" },
};

/**
 * None for a zip, a URL, a bundled site or files in memory.
 * @param {SiteSource} source
 * @param {SiteFiles} files that it gave
 * @returns {Promise<{folder: string, paths: string[]}>} less the file that `source` itself names
 */
export async function pathsOfSite(source, files) {
  const kind = typeof source === "string" && (await local?.kind(source));
  if (!local || !kind) return { folder: "", paths: [] };
  const isFolder = kind === "folder";
  const folder = isFolder ? source : dirname(source);
  const paths = [];
  const isArchive = !isFolder && /\.zip$/i.test(source);
  for (const name of isArchive ? [] : Object.keys(files)) {
    const path = (isFolder || name !== SITE_FILE) && (await pathInFolder(local, folder, name));
    if (path) paths.push(path);
  }
  return { folder, paths };
}

/**
 * A site from someone else could name any file on this computer by a symbolic link.
 * @param {SiteSource} source
 * @param {SiteFiles} files
 * @returns {Promise<{file: string, reason: string} | undefined>}
 */
export async function linkOutOfSite(source, files) {
  const { folder, paths } = await pathsOfSite(source, files);
  for (const file of paths) {
    const target = await realpath(file);
    const way = relative(await realpath(folder), target);
    if (way.split(sep)[0] !== ".." && !isAbsolute(way)) continue;
    return { file, reason: `is a link to ${target}, outside the site's folder` };
  }
  return undefined;
}

/**
 * For commands that hand a site's files to others.
 * @param {SiteSource} source
 * @param {SiteFiles} files
 */
export async function requireOwnFiles(source, files) {
  const link = await linkOutOfSite(source, files);
  if (!link) return;
  const reason = `${link.reason}; copy the file in, or add --follow-links to share it`;
  throw new HeadlandError("invalid", reason, { file: link.file });
}
