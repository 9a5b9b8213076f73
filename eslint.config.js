import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "always", { null: "ignore" }], "prefer-const": "error" } },
  {
    files: ["crates/bouton-cli/page/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with common/dom.js, so that a user's text stays text.",
        })),
      ],
    },
  },
  {
    // Parts of the tests run in the browser.
    files: ["crates/bouton-cli/tests/page/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
