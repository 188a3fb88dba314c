import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals["shared-node-browser"] },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-unused-vars": ["error", { ignoreRestSiblings: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: [
      "wasm/{cli,scripts}/**",
      "wasm/platform/node.js",
      "{tests,examples}/**",
      "**/*.config.js",
    ],
    languageOptions: { globals: globals.nodeBuiltin },
  },
  {
    files: ["web/**", "wasm/{platform,study/threads}/browser*.js", "tests/browser/**"],
    languageOptions: { globals: globals.browser },
  },
];
