// Paths start at the repository's root, where .ci/page.sh runs ESLint.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  // The tests hand some functions to the browser.
  { files: [".ci/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
