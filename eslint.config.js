import js from "@eslint/js";
import globals from "globals";

const UNWORDED = "Text for people belongs in a message catalogue: see docs/client.md.";
const PHRASE = "/[A-Z][a-z]+,? [a-z]{2}|[a-z]{2} (the|of|to|is|and|for|with) [a-z]/";
const LABEL = "/^(title|tip|placeholder|alt|aria-label)$/";
const WORDS = [
  `Literal[value=${PHRASE}]`,
  `TemplateElement[value.raw=${PHRASE}]`,
  "CallExpression[callee.name=/^(h|svg|fill)$/] > Literal:not(:first-child)[value=/[a-z]{3}/][value!='wartable']",
  "CallExpression[callee.name=/^(button|dialog|segments|dropdown)$/] > Literal:first-child[value=/[a-z]{2}/]",
  `Property:matches([key.name=${LABEL}], [key.value=${LABEL}]) > Literal.value[value=/[a-z]{2}/]`,
];

export default [
  { ignores: [".venv", "build", "dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text stays text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  {
    files: ["src/**/*.js"],
    rules: {
      "no-restricted-syntax": ["error", ...WORDS.map((selector) => ({ selector, message: UNWORDED }))],
    },
  },
];
