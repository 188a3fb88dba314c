// Finds the programs a build needs, and installs missing ones with the system's package manager.
import { findChromium } from "./chromium.js";
import { SetupError, isProgram, run, say, which } from "./shell.js";
import { withLock } from "./stale.js";

/** @typedef {"apt-get" | "dnf" | "pacman" | "brew"} Manager */
/** @typedef {{find: () => unknown, packages: Partial<Record<Manager, string>>, advice?: string}} Tool */

/** @type {Record<Manager, string[][]>} The packages are appended to each manager's last command. */
const INSTALL_COMMANDS = {
  "apt-get": [
    ["apt-get", "update"],
    ["apt-get", "install", "-y", "--no-install-recommends"],
  ],
  dnf: [["dnf", "install", "-y"]],
  pacman: [["pacman", "-S", "--needed", "--noconfirm"]],
  brew: [["brew", "install"]],
};

/** @param {string} name */
const everywhere = (name) => ({ "apt-get": name, dnf: name, pacman: name, brew: name });

/** Arch keeps Emscripten off PATH until the next login, and emsdk until its script is sourced. */
export const findEmcmake = () =>
  which("emcmake") ??
  [`${process.env.EMSDK}/upstream/emscripten/emcmake`, "/usr/lib/emscripten/emcmake"].find(
    isProgram,
  );

/** @satisfies {Record<string, Tool>} */
const TOOLS = {
  cmake: { find: () => which("cmake"), packages: everywhere("cmake") },
  make: { find: () => which("make"), packages: everywhere("make") },
  emscripten: {
    find: findEmcmake,
    packages: { "apt-get": "emscripten", pacman: "emscripten", brew: "emscripten" },
    advice:
      "git clone https://github.com/emscripten-core/emsdk ~/emsdk && ~/emsdk/emsdk install latest" +
      " && ~/emsdk/emsdk activate latest && . ~/emsdk/emsdk_env.sh",
  },
  cc: {
    find: () => process.env.CC ?? which("gcc", "cc"),
    packages: { "apt-get": "gcc libc6-dev", dnf: "gcc libasan libubsan", pacman: "gcc" },
    advice: "xcode-select --install (on macOS)",
  },
  chromium: {
    find: findChromium,
    packages: { ...everywhere("chromium"), brew: "google-chrome" },
    advice: "set CHROMIUM_PATH to a Chromium or Chrome program",
  },
  "dpkg-source": { find: () => which("dpkg-source"), packages: { "apt-get": "dpkg-dev" } },
  "clang-format": {
    find: () => which("clang-format"),
    packages: { ...everywhere("clang-format"), dnf: "clang-tools-extra", pacman: "clang" },
  },
  "clang-tidy": {
    find: () => which("clang-tidy"),
    packages: { "apt-get": "clang-tidy", dnf: "clang-tools-extra", pacman: "clang" },
    advice: 'brew install llvm && export PATH="$(brew --prefix llvm)/bin:$PATH" (on macOS)',
  },
};

/** @typedef {keyof typeof TOOLS} ToolName */

/** @param {ToolName} name @returns {Tool} */
const tool = (name) => TOOLS[name];

/** @param {ToolName[]} names */
const missingOf = (names) => [...new Set(names)].filter((name) => !tool(name).find());

/** @param {ToolName} name */
const adviceFor = (name) => `  ${name}: ${tool(name).advice ?? "install it and put it on PATH"}`;

/**
 * The commands that install these tools, as the present user must type them.
 * @param {Manager} manager
 * @param {ToolName[]} names
 */
function installCommands(manager, names) {
  const packages = names.flatMap((name) => tool(name).packages[manager]?.split(" ") ?? []);
  const prefix = manager === "brew" || process.getuid?.() === 0 ? [] : ["sudo"];
  const commands = INSTALL_COMMANDS[manager].map((command) => [...prefix, ...command]);
  commands[commands.length - 1].push(...new Set(packages));
  return packages.length > 0 ? commands : [];
}

/**
 * Whether the installation worked. Only the last command decides: `apt-get update` fails for any
 * one unreachable source, needed or not.
 * @param {string[][]} commands
 */
function tryInstall(commands) {
  const outcomes = commands.map((command) => {
    try {
      run(command, { live: true, env: { DEBIAN_FRONTEND: "noninteractive" } });
      return true;
    } catch {
      return false;
    }
  });
  return outcomes.at(-1);
}

/** @param {ToolName[]} missing */
function install(missing) {
  const managers = /** @type {Manager[]} */ (Object.keys(INSTALL_COMMANDS));
  const manager = managers.find((name) => which(name));
  const commands = manager ? installCommands(manager, missing) : [];
  const typed = commands.map((command) => command.join(" ")).join(" && ");
  const unpackaged = missing.filter((name) => !manager || !tool(name).packages[manager]);
  const needs = `Headland needs ${missing.join(", ")}.`;
  const mayInstall = !process.env.HEADLAND_NO_INSTALL && unpackaged.length === 0;
  if (mayInstall && which(commands[0][0])) {
    say(`${needs} Installing with:\n  ${typed}`);
    if (tryInstall(commands) && missingOf(missing).length === 0) return;
  }
  const steps = [...(typed ? [`  ${typed}`] : []), ...unpackaged.map(adviceFor)];
  throw new SetupError([`${needs} Run this, then try again:`, ...steps].join("\n"));
}

/**
 * Makes sure these tools are there, or throws one message with the command to type.
 * @param {ToolName[]} names
 */
export async function requireTools(names) {
  if (missingOf(names).length === 0) return;
  if (process.platform === "win32") {
    throw new SetupError("On Windows, build Headland inside WSL. To get it, run: wsl --install");
  }
  await withLock("system-tools", () => {
    const missing = missingOf(names);
    if (missing.length > 0) install(missing);
  });
}
