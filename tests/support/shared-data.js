import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// Real survey files whose licences keep them out of the repository.
const folder =
  process.env.HEADLAND_TEST_DATA ?? fileURLToPath(new URL("../../../shared/data", import.meta.url));

export const hasSharedData = existsSync(folder);

/** Options for a test that reads those files. */
export const needsSharedData = {
  skip: !hasSharedData && "the folder of real data is absent (see HEADLAND_TEST_DATA)",
};

export const sharedFile = (path) => join(folder, path);
